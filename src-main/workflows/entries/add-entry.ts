import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Competition } from '../../competition/index.ts';
import {
  checkEntryWouldCount,
  checkFolderName,
  findChild,
  isZip,
  nameKey,
  readDropped,
  readEntry,
  replaceKeepingOld,
  subfolderOf,
  withDraft,
  writeDropped,
  type DroppedFile,
} from '../../folder/index.ts';
import { describeProblem, InputError, move } from '../../lib/index.ts';
import type { EntryVersion, Roster } from '../../model/index.ts';
import { withFreezeLock } from '../../store/index.ts';

const OFFERS = /^(patches\/|agent\/|agent-submission\.zip$)/i;
const SETTINGS = ['entry.yaml', 'entry.yml'];

export interface NewEntry {
  team: string;
  /** A folder, a zip or one diff. */
  dropped: string;
  replace: boolean;
}

export type AddedEntry =
  /** Nothing was written: the organizer must say to replace it. */
  { status: 'exists'; team: string } | { status: 'added'; team: string; oldKeptAt: string | null };

/** People send a whole entry, only its agent, or only the inside of patches/. */
export async function arrange(dropped: string, roster: Roster): Promise<DroppedFile[]> {
  const caseIds = [...roster.cases, ...roster.brokenCases].map(({ id }) => id);
  const meaningful = new Set(['patches', 'agent', ...caseIds].map(nameKey));
  const files = await readDropped(dropped, (name) => meaningful.has(nameKey(name)));
  const under = (folder: string): DroppedFile[] =>
    files.map((file) => (SETTINGS.includes(file.path) ? file : { ...file, path: `${folder}/${file.path}` }));
  if (files.some(({ path }) => /^agent\.ya?ml$/i.test(path))) {
    // A zipped agent is known by the hash of its zip, so the zip is kept as it came.
    if (!isZip(dropped)) return under('agent');
    return [{ path: 'agent-submission.zip', content: readFileSync(dropped), executable: false }];
  }
  return files.some(({ path }) => OFFERS.test(path)) ? files : under('patches');
}

function refuseUseless({ submission, warnings: [warning] }: EntryVersion): void {
  if (submission.kind === 'broken') {
    const { cause, cure, ...place } = submission.problem;
    throw new InputError(cause, cure, place);
  }
  if (submission.kind === 'patches' && submission.cases.length === 0) {
    const cure = warning === undefined ? 'Drop patches/CASE/NAME.diff, or an agent.' : describeProblem(warning);
    throw new InputError('This holds no agent and no patch for any case.', cure);
  }
}

async function placeEntry(competition: Competition, entry: NewEntry): Promise<AddedEntry> {
  const { folder: root, blobs } = competition;
  const { roster, frozen } = await competition.reading();
  checkEntryWouldCount(root, entry.team, frozen !== null);
  const entries = subfolderOf(root, 'entries');
  const old = findChild(entries, entry.team);
  if (old === null) checkFolderName(entry.team, 'team');
  const team = old?.name ?? entry.team.normalize('NFC');
  return withDraft(root, async (draft) => {
    writeDropped(draft, await arrange(entry.dropped, roster));
    const oldSettings = old === null ? null : findChild(old.path, ...SETTINGS);
    if (oldSettings?.kind === 'file' && findChild(draft, ...SETTINGS) === null) {
      copyFileSync(oldSettings.path, join(draft, oldSettings.name));
    }
    refuseUseless(await readEntry(draft, { ...roster, team, root: draft }, blobs));
    if (old === null) {
      move(draft, join(entries, team));
      return { status: 'added', team, oldKeptAt: null };
    }
    if (!entry.replace) return { status: 'exists', team };
    return { status: 'added', team, oldKeptAt: replaceKeepingOld(root, draft, old.path, team) };
  });
}

export function addEntry(competition: Competition, entry: NewEntry): Promise<AddedEntry> {
  return withFreezeLock(competition.store.folder, 'intake', {}, () => placeEntry(competition, entry));
}
