import { checkAgent } from '../agent/index.ts';
import {
  findUnknownAuditRules,
  readRoster,
  readSubmissions,
  type SubmittedVersion,
  type UnknownAuditRule,
} from '../folder/index.ts';
import { listPairs, type Pair } from '../judge/index.ts';
import type { Hash } from '../lib/index.ts';
import { standingEntries, type Blobs, type Drift, type JournalEntry, type Pins, type Roster } from '../model/index.ts';
import type { Store } from '../store/index.ts';
import { findDrift } from './frozen/drift.ts';
import { finalVersions, withFinalVersions } from './frozen/final-versions.ts';

/** What the files say. */
export interface FolderContent {
  roster: Roster;
  versions: SubmittedVersion[];
  unknownAuditRules?: UnknownAuditRule[];
}

/** What is judged: the folder with each team's final version, or after a freeze what was pinned. */
export interface Reading {
  roster: Roster;
  pairs: Pair[];
  folder: FolderContent;
  /** The roster that a freeze would pin now. */
  current: Roster;
  frozen: { hash: Hash; pins: Pins; drift: Drift[] } | null;
}

export async function readFolder(folder: string, blobs: Blobs): Promise<FolderContent> {
  const roster = await readRoster(folder, blobs);
  const versions = (await readSubmissions(folder, roster, blobs)).map((version) => {
    const { submission } = version.entry;
    if (submission.kind !== 'agent') return version;
    return { ...version, problem: version.problem ?? checkAgent(blobs, submission.files) };
  });
  return { roster, versions, unknownAuditRules: findUnknownAuditRules(folder) };
}

/** The standing decisions that choose what is judged. */
export function choosingEntries(journal: readonly JournalEntry[]): JournalEntry[] {
  return standingEntries(journal).filter(({ decision }) => ['select-entry', 'freeze', 'amend'].includes(decision.kind));
}

/** Without reading the folder. */
export function isFrozen(store: Store): boolean {
  return choosingEntries(store.journal.all()).some(({ decision }) => 'pins' in decision);
}

function pinnedBy(store: Store, hash: Hash, current: Roster): Reading['frozen'] {
  const pins = store.pins.read(hash);
  return { hash, pins, drift: findDrift(pins, current) };
}

export function interpretFolder(store: Store, folder: FolderContent, choices: readonly JournalEntry[]): Reading {
  const current = withFinalVersions(folder.roster, finalVersions(folder.roster.rules, folder.versions, choices));
  const hash = choices.flatMap(({ decision }) => ('pins' in decision ? decision.pins : [])).at(-1);
  const frozen = hash === undefined ? null : pinnedBy(store, hash, current);
  const roster = frozen?.pins.roster ?? current;
  let pairs: Pair[] | undefined;
  return {
    roster,
    // Made on first use: each pair costs a hash, and most callers need no pairs.
    get pairs() {
      return (pairs ??= listPairs(roster));
    },
    folder,
    current,
    frozen,
  };
}
