import { nameKey, readTestSet } from '../../../folder/index.ts';
import { compareNatural, decodeText, groupBy, type Hash, type Problem } from '../../../lib/index.ts';
import {
  MIB,
  storeAdversarialTest,
  type AdversarialTest,
  type Blobs,
  type CaseSettings,
  type TreeFile,
} from '../../../model/index.ts';

export const FOLDER_LIMITS = { maxFiles: 2000, maxBytes: 64 * MIB };
const LONGEST_REASON = 4000;

/** One test in a folder of proposals. */
export interface DraftTest {
  name: string;
  /** Of its stored `AdversarialTest`; null when there is none to store. */
  hash: Hash | null;
  /** From NAME.md. */
  reason: string | null;
  problem: Problem | null;
}

const withoutExtension = (path: string): string => path.replace(/(?<=[^/])\.[^./]*$/, '');
const isReason = ({ path }: TreeFile): boolean => /\.md$/i.test(path) && !/^data\//i.test(path);

/** Reads one team's tests for one case. It throws only when the folder is beyond a limit or cannot be read. */
export async function readDrafts(
  folder: string,
  blobs: Blobs,
  { compare, run, suite }: Pick<CaseSettings, 'compare' | 'run' | 'suite'>,
): Promise<DraftTest[]> {
  const { set, unanswered, malformed } = await readTestSet(folder, blobs, { compare, ...FOLDER_LIMITS });
  const reasons = new Map(set.files.filter(isReason).map(({ path, blob }) => [nameKey(withoutExtension(path)), blob]));
  const draft = (name: string, test: AdversarialTest | null, problem: Problem | null = null): DraftTest => {
    // The reason for ties.test.js may be ties.test.md or ties.md.
    const reason = reasons.get(nameKey(name)) ?? reasons.get(nameKey(withoutExtension(name)));
    const text = reason && decodeText(blobs.read(reason)).slice(0, LONGEST_REASON).replace(/\r\n?/g, '\n').trim();
    return { name, hash: test && storeAdversarialTest(blobs, test), reason: text || null, problem };
  };
  const refusal = (cause: string, cure: string): Problem => ({ file: null, line: null, cause, cure });
  const noProgram =
    run === undefined
      ? refusal('The case has no program to give an input to.', 'Send a script, or a file for its suite.')
      : null;
  const noSuite =
    suite === undefined ? refusal('The case has no suite to run this file.', 'Send NAME.in or NAME.sh.') : null;

  // With no suite to run them, the files beside a script are its data.
  const areAllData = suite === undefined && set.tests.some(({ kind }) => kind === 'script');
  const files = set.files.filter((file) => !isReason(file)).map((file) => ({ ...file, executable: false }));
  const isData = ({ path }: TreeFile): boolean => areAllData || /^data\//i.test(path);
  const data = files.filter(isData);
  const drafts = [
    ...set.tests.map((test) =>
      test.kind === 'io'
        ? draft(test.name, { kind: 'io', input: test.input, expected: test.expected }, noProgram)
        : draft(test.name, { kind: 'script', script: test.script, data }),
    ),
    ...unanswered.map(({ name, input }) => draft(name, { kind: 'io', input, expected: null }, noProgram)),
    ...files
      .filter((file) => !isData(file))
      .map((file) => draft(withoutExtension(file.path), { kind: 'suite', file, data }, noSuite)),
    ...malformed.map(({ name, problem }) => draft(name, null, problem)),
  ];
  return [...groupBy(drafts, ({ name }) => nameKey(name)).values()]
    .flatMap((named) => {
      const sound = named.filter(({ problem }) => problem === null);
      if (sound.length <= 1) return sound[0] ?? named.slice(0, 1);
      return named
        .slice(0, 1)
        .map(({ name }) => draft(name, null, refusal(`Two tests are called "${name}".`, 'Rename one of them.')));
    })
    .sort((a, b) => compareNatural(a.name, b.name));
}
