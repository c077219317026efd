import { checkAgent } from '../agent/index.ts';
import {
  findUnknownAuditRules,
  loadEntry,
  readRoster,
  readVersions,
  tracksOfCases,
  type Scope,
  type SubmittedVersion,
  type UnknownAuditRule,
} from '../folder/index.ts';
import { listPairs, pairLister, type Pair } from '../judge/index.ts';
import { flatMapInTurns, nextTurn, type Hash } from '../lib/index.ts';
import {
  standingEntries,
  type Drift,
  type EntryVersion,
  type JournalEntry,
  type Pins,
  type Roster,
} from '../model/index.ts';
import { FolderIndex, type Store } from '../store/index.ts';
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
  /** The same pairs, made without stalling the thread. */
  pairsInTurns(): Promise<Pair[]>;
  folder: FolderContent;
  /** The roster that a freeze would pin now. */
  current: Roster;
  frozen: { hash: Hash; pins: Pins; drift: Drift[] } | null;
}

/** Reads the whole folder, or only what is in the scope. The index answers for whatever has not changed. */
export async function readFolder(folder: string, store: Store, scope?: Scope): Promise<FolderContent> {
  const index = new FolderIndex(store);
  const roster = await readRoster(folder, store.blobs, { index, scope });
  const versions = await readVersions({ ...roster, root: folder, index, checkAgent, scope });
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
  // A part of the folder cannot show what has drifted.
  return { hash, pins, drift: current.unreadCases === undefined ? findDrift(pins, current) : [] };
}

function narrowRoster(roster: Roster, scope: Scope | undefined): Roster {
  if (scope === undefined) return roster;
  const unreadCases = [...tracksOfCases(roster)]
    .map(([id, track]) => ({ id, track }))
    .filter((place) => !scope.wantsCase(place));
  const unread = new Set(unreadCases.map(({ id }) => id));
  const isRead = ({ id }: { id: string }): boolean => !unread.has(id);
  return { ...roster, cases: roster.cases.filter(isRead), brokenCases: roster.brokenCases.filter(isRead), unreadCases };
}

const lastFinals = new WeakMap<Store, Map<Hash, EntryVersion>>();

/** Each run reads the folder again, and the final versions are mostly those of the last reading. */
function loadFinals(store: Store, finals: readonly SubmittedVersion[]): EntryVersion[] {
  const known = lastFinals.get(store);
  const loaded = new Map(
    finals.map((each) => [each.entryBlob, known?.get(each.entryBlob) ?? loadEntry(store.blobs, each)]),
  );
  if (loaded.size > 0) lastFinals.set(store, loaded);
  return [...loaded.values()];
}

export function interpretFolder(
  store: Store,
  folder: FolderContent,
  choices: readonly JournalEntry[],
  scope?: Scope,
): Reading {
  const finals = [...finalVersions(folder.roster.rules, folder.versions, choices).values()];
  const current = withFinalVersions(folder.roster, loadFinals(store, finals));
  const hash = choices.flatMap(({ decision }) => ('pins' in decision ? decision.pins : [])).at(-1);
  const frozen = hash === undefined ? null : pinnedBy(store, hash, current);
  const roster = frozen === null ? current : narrowRoster(frozen.pins.roster, scope);
  let pairs: Pair[] | undefined;
  return {
    roster,
    // Made on first use: each pair costs a hash, and most callers need no pairs.
    get pairs() {
      return (pairs ??= listPairs(roster));
    },
    async pairsInTurns() {
      await nextTurn();
      return (pairs ??= await flatMapInTurns([...roster.cases, ...roster.brokenCases], pairLister(roster)));
    },
    folder,
    current,
    frozen,
  };
}
