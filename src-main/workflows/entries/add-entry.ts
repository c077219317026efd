import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { checkSelection, type Competition } from '../../competition/index.ts';
import {
  CaseNotNamed,
  caseNameOf,
  checkEntryWouldCount,
  checkFolderName,
  findChild,
  nameKey,
  readEntry,
  refuseBroken,
  replaceKeepingOld,
  subfolderOf,
  unpackEntry,
  warningsForSender,
  withDraft,
  type Child,
} from '../../folder/index.ts';
import { InputError, move, type Problem } from '../../lib/index.ts';
import { withFreezeLock } from '../../store/index.ts';
import { carryDetailsOver } from './carry-details.ts';
import { listPatches } from './sender-view.ts';

export interface NewEntry {
  team: string;
  /** A folder, a zip or one diff. */
  dropped: string;
  /** The case of diffs that name none. */
  case?: string;
  /** What to replace if the team has an entry: nothing, all of it, or only its patches for the dropped cases. */
  replace: boolean | 'cases';
}

/** Nothing was written: the organizer must say what to replace. */
interface ExistingEntry {
  status: 'exists';
  team: string;
  /** The cases that the drop has patches for. */
  cases: string[];
  /** The other cases that the old entry has patches for. They go if all of it is replaced. */
  otherCases: string[];
}

export type AddedEntry =
  ExistingEntry | { status: 'added'; team: string; oldKeptAt: string | null; warnings: Problem[] };

/** The old entry's patches for the cases that the draft does not name. */
function otherPatches(old: string, draft: string): Child[] {
  const named = new Set(listPatches(draft).map((child) => nameKey(caseNameOf(child))));
  return listPatches(old).filter((child) => !named.has(nameKey(caseNameOf(child))));
}

function keepOtherPatches(old: string, draft: string): void {
  if (listPatches(draft).length === 0)
    throw new InputError('An agent cannot take the place of single cases.', 'Replace the whole entry.');
  const patches = subfolderOf(draft, 'patches');
  for (const { name, path } of otherPatches(old, draft))
    cpSync(path, join(patches, name), { recursive: true, verbatimSymlinks: true });
}

async function placeEntry(competition: Competition, entry: NewEntry): Promise<AddedEntry> {
  const { folder: root, blobs } = competition;
  const reading = await competition.reading();
  const { roster, frozen } = reading;
  checkEntryWouldCount(root, entry.team, frozen !== null);
  if (entry.case !== undefined) checkSelection(roster, { cases: [entry.case] });
  const entries = subfolderOf(root, 'entries');
  const old = findChild(entries, entry.team);
  if (old === null) checkFolderName(entry.team, 'team');
  const team = old?.name ?? entry.team.normalize('NFC');
  return withDraft(root, async (draft) => {
    const context = { ...roster, team, root: draft };
    const sent = await unpackEntry({ path: entry.dropped, case: entry.case }, context, blobs).catch(askForCase);
    refuseBroken(sent);
    if (old !== null && entry.replace === false) {
      const cases = sent.submission.kind === 'patches' ? sent.submission.cases.map((each) => each.case) : [];
      return { status: 'exists', team, cases, otherCases: [...new Set(otherPatches(old.path, draft).map(caseNameOf))] };
    }
    if (old !== null && entry.replace === 'cases') keepOtherPatches(old.path, draft);
    const lostDetails = carryDetailsOver(draft, { root, reading, team, until: new Date().toISOString() });
    const warnings = [...lostDetails, ...warningsForSender(await readEntry(draft, context, blobs), roster)];
    if (old === null) move(draft, join(entries, team));
    return { status: 'added', team, oldKeptAt: old && replaceKeepingOld(root, draft, old.path, team), warnings };
  });
}

function askForCase(error: unknown): never {
  if (!(error instanceof CaseNotNamed)) throw error;
  throw new InputError(error.problem.cause, 'Choose its case.', { ...error.problem, field: 'case' });
}

export function addEntry(competition: Competition, entry: NewEntry): Promise<AddedEntry> {
  return withFreezeLock(competition.store.folder, 'intake', {}, () => placeEntry(competition, entry));
}
