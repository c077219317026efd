import { partition } from 'es-toolkit/array';
import { readFileSync, statSync } from 'node:fs';
import { basename, posix } from 'node:path';
import { describeProblem, InputError, nearest, type Problem } from '../../lib/index.ts';
import type { Blobs, EntryVersion } from '../../model/index.ts';
import { isZip, readDropped, writeDropped, type DroppedFile, type LinkReader } from '../files/dropped.ts';
import { isFolder, nameKey } from '../files/names.ts';
import { problemOf } from '../problems.ts';
import { readEntry, tracksOfCases, type CaseLists, type EntryContext } from './read-entry.ts';
import { matchId, PATCH_EXTENSION } from './read-patches.ts';
import { RECEIPT_FILE } from './read-submissions.ts';

const AGENT_ZIP = 'agent-submission.zip';
const OFFER = /^(patches\/|agent\/|agent-submission\.zip$)/i;
const PATCH_OF_ANY_CASE = /^patches\/([^/]+\/)?[^/]+$/i;
const SETTINGS = /^entry\.ya?ml$/i;
const MANIFEST = /^agent\.ya?ml$/i;

/** What a team sent: a whole entry, only its agent, only the inside of patches/, or one diff. */
export interface SentEntry {
  /** A folder, a zip or a file. */
  path: string;
  /** The case of one file, or of several diffs whose names and folders name no case. */
  case?: string;
  /** The sender calls it an agent, so it is read as one even without an agent.yaml. */
  isAgent?: boolean;
  /** Without it, a folder that holds a symbolic link is refused. */
  readLink?: LinkReader;
  /** The context lacks cases that the sender may not know, so a patch whose name is no case may still be for one. */
  mayNameOthers?: boolean;
}

/** Diffs were sent, and nothing says which case they are for. */
export class CaseNotNamed extends InputError {
  constructor(file: string, caseIds: readonly string[], mayNameOthers = false) {
    const near = nearest(file.replace(PATCH_EXTENSION, ''), caseIds);
    const guess = near === null ? '' : ` Did you mean "${near}"?`;
    const cure = mayNameOthers ? 'Send it as patches/CASE/NAME.diff.' : 'Name it after its case, as CASE.diff.';
    super('It is not clear which case this diff is for.', cure + guess, { file });
  }
}

const under = (folder: string, files: DroppedFile[]): DroppedFile[] =>
  files.map((file) => (SETTINGS.test(file.path) ? file : { ...file, path: `${folder}/${file.path}` }));

/** One file for a named case is its diff whatever it is called, and may be a pipe, as `<(git diff)` gives. */
async function arrangeOneDiff(path: string, caseId: string): Promise<DroppedFile[]> {
  const isPipe = statSync(path, { throwIfNoEntry: false })?.isFIFO() === true;
  const files = isPipe ? [{ content: readFileSync(path), executable: false }] : await readDropped(path);
  const name = basename(path).replace(/^\.+/, '');
  return files.map((file) => ({
    ...file,
    path: `patches/${caseId}/${PATCH_EXTENSION.test(name) ? name : `${name}.diff`}`,
  }));
}

/** Brings CASE/ folders that lie deeper to the top. Two folders for one case may be two teams or two versions. */
function liftCaseFolders(files: DroppedFile[], caseIds: string[]): DroppedFile[] {
  const folders = new Map<string, string>();
  return files.map((file) => {
    const folder = posix.dirname(file.path);
    const id = PATCH_EXTENSION.test(file.path) ? matchId(posix.basename(folder), caseIds) : null;
    if (id === null) return file;
    const rival = folders.get(id) ?? folder;
    if (rival !== folder)
      throw new InputError(`Both ${rival} and ${folder} hold patches for ${id}.`, 'Give only one of them.');
    folders.set(id, folder);
    return { ...file, path: `${id}/${posix.basename(file.path)}` };
  });
}

/** The names of the folders of diffs that lie as deep as a case's folder, such as hidden/NAME/ beside public/CASE/. */
function namesBesideCases(files: DroppedFile[], caseIds: string[]): string[] {
  const folders = new Set(files.flatMap(({ path }) => (PATCH_EXTENSION.test(path) ? posix.dirname(path) : [])));
  const [ofCases, others] = partition([...folders], (each) => matchId(posix.basename(each), caseIds) !== null);
  const depthOf = (folder: string): number => folder.split('/').length;
  const depths = new Set(ofCases.map(depthOf));
  return others.flatMap((folder) => (depths.has(depthOf(folder)) ? posix.basename(folder) : []));
}

function arrangeDiffs(files: DroppedFile[], sent: SentEntry, caseIds: string[]): DroppedFile[] {
  const isPlaced = ({ path }: DroppedFile): boolean =>
    PATCH_EXTENSION.test(path) && matchId(path.replace(/\/.*/s, '').replace(PATCH_EXTENSION, ''), caseIds) !== null;
  const toLift = (): string[] => (sent.mayNameOthers ? [...caseIds, ...namesBesideCases(files, caseIds)] : caseIds);
  // Beside patches that lie right, a deeper folder such as old/CASE/ is not judged.
  const lifted = files.some(isPlaced) ? files : liftCaseFolders(files, toLift());
  const loose = files.find(({ path }) => PATCH_EXTENSION.test(path) && !path.includes('/'));
  if (loose === undefined || lifted.some(isPlaced)) return under('patches', lifted);
  if (sent.case === undefined) throw new CaseNotNamed(loose.path, caseIds, sent.mayNameOthers);
  return under(`patches/${sent.case}`, files);
}

/** Gives each file the path that it has in an entry's folder. */
async function arrange(sent: SentEntry, roster: CaseLists): Promise<DroppedFile[]> {
  const { path } = sent;
  if (sent.case !== undefined && !sent.isAgent && !isFolder(path) && !isZip(path))
    return arrangeOneDiff(path, sent.case);
  const caseIds = [...tracksOfCases(roster).keys()];
  const meaningful = new Set(['patches', 'agent', ...caseIds].map(nameKey));
  const files = await readDropped(path, (name) => !sent.isAgent && meaningful.has(nameKey(name)), sent.readLink);
  const has = (pattern: RegExp): boolean => files.some((file) => pattern.test(file.path));
  if (!has(MANIFEST) && has(OFFER)) return files.filter((file) => nameKey(file.path) !== RECEIPT_FILE);
  if (!has(MANIFEST) && !sent.isAgent) return arrangeDiffs(files, sent, caseIds);
  // A zipped agent is known by the hash of its zip, so the zip is kept as it came.
  return isZip(path) ? [{ path: AGENT_ZIP, content: readFileSync(path), executable: false }] : under('agent', files);
}

function refuseEmpty({ submission, warnings }: EntryVersion, sent: SentEntry, files: DroppedFile[]): void {
  if (submission.kind !== 'patches' || submission.cases.length > 0) return;
  const diffs = files.filter(({ path }) => PATCH_EXTENSION.test(path));
  if (sent.mayNameOthers && diffs.some(({ path }) => PATCH_OF_ANY_CASE.test(path))) return;
  const [warning] = diffs.length > 0 ? warnings : [];
  const cure = warning ? describeProblem(warning) : 'An agent has agent.yaml at its top. A patch is CASE/NAME.diff.';
  throw new InputError('This holds no agent and no patch for any case.', cure, { file: basename(sent.path) });
}

/** Names a file as its sender knows it, and not as it lies in the draft or among the uploads. */
function asSent(problem: Problem, { path }: SentEntry): Problem {
  const isWhole = problem.file === null || problem.file === path || (isZip(path) && problem.file === AGENT_ZIP);
  return isWhole ? { ...problem, file: basename(path) } : problem;
}

/**
 * The one reader of what a team sends, for intake, the Entries screen and dry runs. It lays the files out as an entry
 * in the empty folder `context.root`, and reads that as the judge will. What offers nothing is refused.
 */
export async function unpackEntry(sent: SentEntry, context: EntryContext, blobs: Blobs): Promise<EntryVersion> {
  const files = await arrange(sent, context).catch((error: unknown) => {
    if (error instanceof CaseNotNamed) throw error;
    const problem = asSent(problemOf(error, sent.path), sent);
    throw new InputError(problem.cause, problem.cure, problem);
  });
  writeDropped(context.root, files);
  const entry = await readEntry(context.root, context, blobs);
  refuseEmpty(entry, sent, files);
  const { submission } = entry;
  if (submission.kind !== 'broken') return entry;
  return { ...entry, submission: { ...submission, problem: asSent(submission.problem, sent) } };
}
