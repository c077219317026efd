import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Competition } from '../../../competition/index.ts';
import {
  findChild,
  isFolder,
  isLitter,
  isPortableName,
  listTree,
  nameKey,
  readLimited,
  readZip,
} from '../../../folder/index.ts';
import { InputError, suggest, writeAtomically } from '../../../lib/index.ts';
import { fileNameOf, kindOf, type TestKindName } from '../../../model/index.ts';
import { FOLDER_LIMITS } from './drafts.ts';
import { readProposals, rebuttableCase, REBUTTALS_FOLDER } from './proposals.ts';

interface ProposedFile {
  /** From rebuttals/ down: the team, the case and the rest. */
  steps: string[];
  content: Buffer;
}

export interface Intake {
  /** The paths in rebuttals/ that are new. */
  added: string[];
  leftOut: { path: string; cause: string }[];
}

export interface TypedTest {
  team: string;
  case: string;
  /** Without an extension, except for a suite's file. */
  name: string;
  kind: TestKindName;
  /** The input, the script or the suite's file. */
  content: string | Buffer;
  expected: string | Buffer | null;
  reason: string;
}

/** Follows what is on disk in any letter case, and never a link. A string is why the file cannot go there. */
function placeOf(root: string, steps: readonly string[]): { path: string } | string {
  // The team and the case already have folders of these names, however odd.
  const unfit = steps.find((step, at) => (at < 2 ? /^\.|[/\\]/.test(step) : !isPortableName(step)));
  if (unfit !== undefined) return `"${unfit}" cannot be a file's name on every system.`;
  let path = findChild(root, REBUTTALS_FOLDER)?.path ?? join(root, REBUTTALS_FOLDER);
  for (const [at, step] of steps.entries()) {
    const there = existsSync(path) ? findChild(path, step) : null;
    if (there !== null && there.kind !== (at === steps.length - 1 ? 'file' : 'folder'))
      return `Something else is called "${step}".`;
    path = there?.path ?? join(path, step);
  }
  return { path };
}

const stemOf = (path: string): string => nameKey(path.replace(/\.[^./]*$/, ''));

/** Whether a file would replace a test's file, or join it and so make it another test, as a NAME.out does to a NAME.in. */
function changesTest({ steps, content }: ProposedFile, path: string): boolean {
  if (existsSync(path)) return !readFileSync(path).equals(content);
  const isReason = (name: string): boolean => /\.md$/i.test(name);
  if (isReason(path) || steps[2]?.toLowerCase() === 'data' || !existsSync(dirname(path))) return false;
  return readdirSync(dirname(path)).some((name) => !isReason(name) && stemOf(name) === stemOf(basename(path)));
}

/** No test that is there is changed, and a test's files go in together or not at all. */
function addFiles(root: string, files: readonly ProposedFile[]): Intake {
  const testOf = ({ steps }: ProposedFile): string => stemOf(steps.join('/'));
  const causes = new Map<string, string>();
  for (const file of files) {
    const place = placeOf(root, file.steps);
    if (typeof place === 'string') causes.set(testOf(file), place);
    else if (changesTest(file, place.path)) causes.set(testOf(file), 'Another test of this name is already there.');
  }
  const intake: Intake = { added: [], leftOut: [] };
  for (const file of files) {
    const [path, place] = [file.steps.join('/'), causes.get(testOf(file)) ?? placeOf(root, file.steps)];
    if (typeof place === 'string') intake.leftOut.push({ path, cause: place });
    else if (!existsSync(place.path)) {
      writeAtomically(place.path, file.content);
      intake.added.push(path);
    }
  }
  return intake;
}

async function readSubmission(path: string): Promise<{ path: string; content: Buffer }[]> {
  const { maxFiles, maxBytes } = FOLDER_LIMITS;
  if (!existsSync(path)) throw new InputError('There is no such file or folder.', 'Check its name.', { file: path });
  if (!isFolder(path))
    return readZip(path, { maxFiles, maxPackedBytes: maxBytes, maxUnpackedBytes: maxBytes, keepsFolder: () => true });
  return listTree(path, { ...FOLDER_LIMITS, skip: isLitter }).flatMap((item) => {
    if (item.kind === 'link') throw new InputError(`"${item.path}" is a symbolic link.`, 'Put a copy in its place.');
    return item.kind === 'file'
      ? { path: `${basename(path)}/${item.path}`, content: readLimited(item.file, maxBytes) }
      : [];
  });
}

/** The last folder that is named after a case, since a wrapping one may be too. What lies in its data/ is only data. */
function caseStepOf(folders: readonly string[], cases: ReadonlyMap<string, string>): number {
  const withData = folders.findIndex((folder, at) => cases.has(folder) && folders[at + 1] === 'data');
  return withData >= 0 && !cases.has('data') ? withData : folders.findLastIndex((folder) => cases.has(folder));
}

async function checkTeam(competition: Competition, team: string): Promise<void> {
  const teams = (await competition.roster()).entries.map((entry) => entry.team);
  if (!teams.includes(team)) throw new InputError(`There is no team "${team}".`, suggest(team, teams));
}

/**
 * Takes in one team's zip or folder of CASE/ folders, however it is wrapped. The organizer names the team, since a
 * zip could claim to be anyone's. With `only`, every other case is treated as if there were no such case.
 */
export async function addSubmission(
  competition: Competition,
  team: string,
  path: string,
  only?: ReadonlySet<string>,
): Promise<Intake> {
  await checkTeam(competition, team);
  const { cases, brokenCases } = await competition.roster();
  const ids = new Map(
    [...cases, ...brokenCases].filter(({ id }) => only?.has(id) ?? true).map(({ id }) => [nameKey(id), id]),
  );
  const files: ProposedFile[] = [];
  const strays: Intake['leftOut'] = [];
  for (const file of await readSubmission(path)) {
    const steps = file.path.normalize('NFC').split('/');
    if (steps.some(isLitter)) continue;
    const at = caseStepOf(steps.slice(0, -1).map(nameKey), ids);
    const caseId = ids.get(nameKey(steps[at] ?? ''));
    if (caseId === undefined) strays.push({ path: file.path, cause: 'It is in no folder that is named after a case.' });
    else files.push({ steps: [team, caseId, ...steps.slice(at + 1)], content: file.content });
  }
  if (files.length === 0)
    throw new InputError('It has no file in a folder that is named after a case.', 'Put each test in CASE/.', {
      file: basename(path),
    });
  const { added, leftOut } = addFiles(competition.folder, files);
  await competition.refresh();
  return { added, leftOut: [...strays, ...leftOut] };
}

function bareName({ name, kind }: TypedTest): string {
  const format = kindOf({ kind }).file;
  return name.replace(format ? new RegExp(`\\.${format.extension}$`, 'i') : /(?<=.)\.[^.]*$/, '');
}

const idOf = (test: TypedTest): string => `${test.team}/${test.case}/${bareName(test)}`.normalize('NFC');

/** Writes one test into rebuttals/, and returns its id. */
export function writeTest(root: string, test: TypedTest): string {
  const { team, case: caseId, name, kind, content, expected, reason } = test;
  const { file: format, judgedBy } = kindOf({ kind });
  const stem = bareName(test);
  const parts: [string, string | Buffer | null][] = [
    [format ? fileNameOf({ kind, name: stem }) : name, content],
    [`${stem}.out`, judgedBy === 'output' ? expected : null],
    [`${stem}.md`, reason.trim() === '' ? null : `${reason.trim()}\n`],
  ];
  const files = parts.flatMap(([file, text]) =>
    text === null ? [] : { steps: [team, caseId, file], content: Buffer.from(text) },
  );
  const [refused] = addFiles(root, files).leftOut;
  if (refused !== undefined) throw new InputError(refused.cause, 'Give the test another name.');
  return idOf(test);
}

export async function addTypedTest(competition: Competition, test: TypedTest): Promise<string> {
  await checkTeam(competition, test.team);
  rebuttableCase(await competition.roster(), test.case);
  const taken = (await readProposals(competition)).find(({ id }) => nameKey(id) === nameKey(idOf(test)));
  if (taken !== undefined)
    throw new InputError(`The test ${taken.id} is already there.`, 'Give the test another name.');
  const id = writeTest(competition.folder, test);
  await competition.refresh();
  return id;
}
