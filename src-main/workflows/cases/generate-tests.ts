import { cp } from 'node:fs/promises';
import { join, posix, relative } from 'node:path';
import { isFrozen, type Competition, type EngineOptions } from '../../competition/index.ts';
import {
  findChild,
  isLitter,
  listFoldersIn,
  nameKey,
  plainText,
  readCase,
  readDropped,
  readTestSet,
  withDraft,
  type DroppedFile,
  type TestFolder,
} from '../../folder/index.ts';
import { hashBytes, InputError, suggest, writeAtomically } from '../../lib/index.ts';
import { SUITES, type CaseVersion, type SuiteName } from '../../model/index.ts';
import { askReference } from './ask-reference.ts';

export interface TestRequest extends EngineOptions {
  case: string;
  suite: SuiteName;
  /** Files, folders or zips. Inputs that already lie among the case's tests without an output are always taken. */
  inputs: readonly string[];
}

export interface GeneratedTests {
  added: { suite: SuiteName; name: string }[];
  refused: { input: string; message: string }[];
  /** The case has checksums, which no longer match until it is sealed again. */
  unsealed: boolean;
  /** The competition is frozen, so the new tests count only after an amendment. */
  frozen: boolean;
}

interface Suite extends Pick<TestFolder, 'unanswered' | 'malformed'> {
  name: SuiteName;
  folder: string;
  tests: TestFolder['set']['tests'];
}

interface Candidate {
  suite: Suite;
  name: string;
  input: string;
  content: Buffer;
  /** Set when the input is already in its place. */
  file: string | null;
}

/** An input with no output makes a case broken, so the case is read without its tests. */
async function readWithoutTests(competition: Competition, id: string, folder: string): Promise<CaseVersion> {
  await competition.refresh();
  const { rules, cases } = (await competition.reading()).current;
  const read =
    cases.find((version) => version.id === id) ??
    (await withDraft(competition.folder, async (draft) => {
      const filter = (path: string): boolean => !/^(tests|failure\.log.*)$/i.test(relative(folder, path));
      await cp(folder, draft, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true, filter });
      return readCase(draft, { id, rules, root: draft, isKit: false }, competition.blobs);
    }));
  if (!('problem' in read)) return read;
  const { cause, cure, file, line } = read.problem;
  throw new InputError(cause, cure, { file: posix.join('cases', id, file ?? ''), line });
}

async function readSuite(
  competition: Competition,
  version: CaseVersion,
  caseFolder: string,
  name: SuiteName,
): Promise<Suite> {
  const parent = findChild(caseFolder, 'tests');
  const found = parent && findChild(parent.path, name);
  if (found === null) {
    return {
      name,
      folder: join(parent?.path ?? join(caseFolder, 'tests'), name),
      tests: [],
      unanswered: [],
      malformed: [],
    };
  }
  const { set, unanswered, malformed } = await readTestSet(found.path, competition.blobs, version.settings);
  return { name, folder: found.path, tests: set.tests, unanswered, malformed };
}

function freeName(path: string, taken: Set<string>): string {
  const stem = path
    .replace(/\.(in|txt)$/i, '')
    .replace(/[^\p{L}\p{N}_.-]+/gu, '-')
    .slice(-100);
  let name = stem;
  for (let count = 2; taken.has(nameKey(name)); count++) name = `${stem}-${count}`;
  taken.add(nameKey(name));
  return name;
}

async function readInputs(paths: readonly string[]): Promise<DroppedFile[]> {
  const isInput = (name: string): boolean => !isLitter(name) && !name.startsWith('.') && !/\.out$/i.test(name);
  const files = await Promise.all(paths.map((path) => readDropped(path)));
  return files.flat().filter(({ path }) => path.split('/').every(isInput));
}

/** Makes input/output tests whose expected output is the reference's. It never overwrites a test. */
export async function generateTests(competition: Competition, request: TestRequest): Promise<GeneratedTests> {
  const folders = listFoldersIn(competition.folder, 'cases');
  const folder = folders.find(({ name }) => name === request.case)?.path;
  if (folder === undefined) {
    throw new InputError(
      `There is no case "${request.case}".`,
      suggest(
        request.case,
        folders.map(({ name }) => name),
      ),
    );
  }
  const version = await readWithoutTests(competition, request.case, folder);
  const suites = await Promise.all(SUITES.map((name) => readSuite(competition, version, folder, name)));
  const dropped = await readInputs(request.inputs);
  const result: GeneratedTests = { added: [], refused: [], unsealed: false, frozen: isFrozen(competition.store) };
  const candidates = suites.flatMap((suite) =>
    suite.unanswered.map(({ name, file, input }): Candidate => {
      return { suite, name, file, input: `${suite.name}/${name}.in`, content: competition.blobs.read(input) };
    }),
  );
  if (candidates.length + dropped.length === 0) {
    throw new InputError(
      'There are no inputs to make tests from.',
      'Give one file for each test, or a folder of them.',
    );
  }

  const waiting = new Set(candidates.map(({ content }) => hashBytes(content)));
  const known = new Map<string, string>(
    suites.flatMap(({ name, tests }) =>
      tests.flatMap((test) => (test.kind === 'io' ? [[test.input, `${name}/${test.name}`] as const] : [])),
    ),
  );
  for (const suite of suites.filter(({ name }) => name === request.suite)) {
    const taken = new Set([...suite.tests, ...suite.unanswered, ...suite.malformed].map(({ name }) => nameKey(name)));
    for (const { path, content: saved } of dropped) {
      const content = version.settings.compare === 'exact' ? saved : plainText(saved);
      const hash = hashBytes(content);
      if (waiting.has(hash)) continue;
      if (known.has(hash)) result.refused.push({ input: path, message: `It is the same input as ${known.get(hash)}.` });
      else candidates.push({ suite, name: freeName(path, taken), input: path, content, file: null });
      known.set(hash, known.get(hash) ?? path);
    }
  }

  const inputs = candidates.map(({ content }) => content);
  const answers = inputs.length === 0 ? [] : await askReference(competition, version, inputs, request);
  candidates.forEach(({ suite, name, input, content, file }, at) => {
    const answer = answers[at];
    if (answer === undefined) return;
    if ('refusal' in answer) return void result.refused.push({ input, message: answer.refusal });
    if (file === null) writeAtomically(join(suite.folder, `${name}.in`), content);
    writeAtomically(file?.replace(/\.in$/i, '.out') ?? join(suite.folder, `${name}.out`), answer.output);
    result.added.push({ suite: suite.name, name });
  });
  await competition.refresh();
  return { ...result, unsealed: result.added.length > 0 && version.seal.status !== 'unsealed' };
}
