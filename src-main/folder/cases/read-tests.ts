import { compareNatural, compareText, InputError, type Hash, type Problem } from '../../lib/index.ts';
import {
  kindOf,
  MIB,
  TEST_KINDS,
  type Blobs,
  type CaseSettings,
  type SizedBlob,
  type TestKindName,
  type TestSet,
  type TreeFile,
} from '../../model/index.ts';
import { isLitter, nameKey } from '../files/names.ts';
import { listTree, type TreeOptions } from '../files/read-tree.ts';
import { plainScript, plainText, readLimited } from '../files/saved-text.ts';

const MAX_TEST_BYTES = 256 * MIB;
const MAX_FILES = 50_000;

const FORMATS = new Map(
  TEST_KINDS.flatMap((name) => {
    const kind = kindOf({ kind: name });
    return kind.file === null ? [] : [[kind.file.extension, { kind, format: kind.file }] as const];
  }),
);
const TEST_FILE = new RegExp(`^(.*[^/])\\.(${[...FORMATS.keys(), 'out'].join('|')})$`, 'is');

export interface TestOptions extends Pick<TreeOptions, 'maxFiles' | 'maxBytes'> {
  compare: CaseSettings['compare'];
  /** Inputs keep a byte-order mark and CRLF, which may be the very point of a proposed test. */
  keepsInputs?: boolean;
}

export interface TestFolder {
  set: TestSet;
  /** Inputs that have no `.out`. In a case that is a mistake; in a rebuttal the reference gives the output. */
  unanswered: { kind: TestKindName; name: string; file: string; input: Hash }[];
  /** What is in the folder but not in the set: a link, an `.out` alone, two tests of one name. */
  malformed: { name: string; problem: Problem }[];
  warnings: Problem[];
}

interface Part {
  name: string;
  extension: string;
  file: string;
}

function problemIn(file: string, cause: string, cure: string): Problem {
  return { file, line: null, cause, cure };
}

function storeData(file: string, blobs: Blobs, { compare }: TestOptions, warnings: Problem[]): SizedBlob {
  const saved = readLimited(file, MAX_TEST_BYTES);
  const plain = plainText(saved);
  if (compare === 'exact' && !plain.equals(saved) && warnings.length === 0) {
    const cause = 'With `compare: exact` tests keep their bytes, and this one has a byte-order mark or CRLF line ends.';
    warnings.push(problemIn(file, cause, 'If that is not meant, save the tests as plain UTF-8 with LF.'));
  }
  const kept = compare === 'exact' ? saved : plain;
  return { blob: blobs.put(kept), bytes: kept.length };
}

function storeBytes(file: string, blobs: Blobs): SizedBlob {
  const saved = readLimited(file, MAX_TEST_BYTES);
  return { blob: blobs.put(saved), bytes: saved.length };
}

function storeCode(file: string, blobs: Blobs): SizedBlob {
  const code = plainScript(readLimited(file, MAX_TEST_BYTES));
  return { blob: blobs.put(code), bytes: code.length };
}

/** `parts` are the files that share one name, such as ties.in and ties.out. */
function addTest(found: TestFolder, parts: [Part, ...Part[]], blobs: Blobs, options: TestOptions): void {
  const [{ name, file }] = parts;
  const main = parts.find(({ extension }) => extension !== 'out');
  const known = FORMATS.get(main?.extension ?? '');
  const output = known?.kind.judgedBy === 'output' ? parts.find(({ extension }) => extension === 'out') : undefined;
  if (parts.length > (output ? 2 : 1)) {
    throw new InputError(`Two tests are called "${name}".`, 'Rename one of them.', { file });
  }
  if (main === undefined || known === undefined) {
    throw new InputError('This expected output has no input.', `Add ${name}.in, which may be empty.`, { file });
  }
  const { kind, format } = known;
  const store = (part: Part): SizedBlob => storeData(part.file, blobs, options, found.warnings);
  const content =
    kind.holds === 'code'
      ? storeCode(main.file, blobs)
      : options.keepsInputs
        ? storeBytes(main.file, blobs)
        : store(main);
  const test = format.caseTest(main.name, content, output ? store(output) : null);
  if (test === null) found.unanswered.push({ kind: kind.name, name: main.name, file: main.file, input: content.blob });
  else found.set.tests.push(test);
}

/** Reads a folder of tests, following no link. It throws only when the folder is beyond a limit or cannot be read. */
export async function readTestSet(folder: string, blobs: Blobs, options: TestOptions): Promise<TestFolder> {
  const files: TreeFile[] = [];
  const found: TestFolder = { set: { tests: [], files }, unanswered: [], malformed: [], warnings: [] };
  const partsByName = new Map<string, [Part, ...Part[]]>();
  for (const item of listTree(folder, { maxFiles: MAX_FILES, ...options, skip: isLitter })) {
    const path = item.path.normalize('NFC');
    if (item.kind === 'link') {
      const problem = problemIn(item.file, 'A symbolic link among tests is not followed.', 'Put a copy here.');
      found.malformed.push({ name: path, problem });
    }
    if (item.kind !== 'file') continue;
    const [, name, written = ''] = TEST_FILE.exec(path) ?? [];
    const extension = written.toLowerCase();
    const isData = /^data\//i.test(path);
    if (name !== undefined && !isData) {
      const key = nameKey(name);
      partsByName.set(key, [{ name, extension, file: item.file }, ...(partsByName.get(key) ?? [])]);
    } else if (extension === 'out') {
      const cause = 'Files in data/ go into the sandbox, and an .out file never does.';
      found.malformed.push({ name: path, problem: problemIn(item.file, cause, 'Move it or rename it.') });
    } else {
      // Times are left out, so that two clones of a folder agree on the set's hash.
      files.push({ kind: 'file', path, executable: item.executable, ...(await blobs.putFile(item.file)), timeRank: 0 });
    }
  }
  for (const parts of partsByName.values()) {
    parts.sort((a, b) => compareText(a.extension, b.extension));
    try {
      addTest(found, parts, blobs, options);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      found.malformed.push({ name: parts[0].name, problem: error.problem });
    }
  }
  found.set.tests.sort((a, b) => compareNatural(a.name, b.name));
  files.sort((a, b) => compareText(a.path, b.path));
  return found;
}
