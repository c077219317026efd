import { nameKey, plainText, readTestSet } from '../../../folder/index.ts';
import { compareNatural, decodeText, groupBy, type Hash, type Problem } from '../../../lib/index.ts';
import {
  kindOf,
  MIB,
  partsOf,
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
  /** The hash that version 1.0 gave it, if that differs: it took a byte-order mark and CRLF out of an input. */
  formerHash?: Hash;
  /** From NAME.md. */
  reason: string | null;
  problem: Problem | null;
}

const withoutExtension = (path: string): string => path.replace(/(?<=[^/])\.[^./]*$/, '');
const isReason = ({ path }: TreeFile): boolean => /\.md$/i.test(path) && !/^data\//i.test(path);

/** Null if the test has no input, or its input is plain already. */
function withPlainInput(blobs: Blobs, test: AdversarialTest): AdversarialTest | null {
  if (test.kind !== 'io') return null;
  const saved = blobs.read(test.input);
  const plain = plainText(saved);
  return plain.equals(saved) ? null : { ...test, input: blobs.put(plain) };
}

/** Reads one team's tests for one case. It throws only when the folder is beyond a limit or cannot be read. */
export async function readDrafts(
  folder: string,
  blobs: Blobs,
  settings: Pick<CaseSettings, 'compare' | 'run' | 'suite'>,
): Promise<DraftTest[]> {
  const { compare, suite } = settings;
  const { set, unanswered, malformed } = await readTestSet(folder, blobs, {
    compare,
    keepsInputs: true,
    ...FOLDER_LIMITS,
  });
  const reasons = new Map(set.files.filter(isReason).map(({ path, blob }) => [nameKey(withoutExtension(path)), blob]));
  const draft = (name: string, test: AdversarialTest | null, problem: Problem | null = null): DraftTest => {
    // The reason for ties.test.js may be ties.test.md or ties.md.
    const reason = reasons.get(nameKey(name)) ?? reasons.get(nameKey(withoutExtension(name)));
    const text = reason && decodeText(blobs.read(reason)).slice(0, LONGEST_REASON).replace(/\r\n?/g, '\n').trim();
    const former = test && compare !== 'exact' ? withPlainInput(blobs, test) : null;
    return {
      name,
      hash: test && storeAdversarialTest(blobs, test),
      ...(former && { formerHash: storeAdversarialTest(blobs, former) }),
      reason: text || null,
      problem,
    };
  };
  const refusal = (cause: string, cure: string): Problem => ({ file: null, line: null, cause, cure });
  const propose = (name: string, test: AdversarialTest | null): DraftTest => {
    const needs = test && kindOf(test).needs;
    return draft(name, test, needs && settings[needs.setting] === undefined ? refusal(needs.cause, needs.cure) : null);
  };

  // With no suite to run them, the files beside a script are its data.
  const areAllData = suite === undefined && set.tests.some((test) => kindOf(test).holds === 'code');
  const files = set.files.filter((file) => !isReason(file)).map((file) => ({ ...file, executable: false }));
  const isData = ({ path }: TreeFile): boolean => areAllData || /^data\//i.test(path);
  const data = files.filter(isData);
  const byExtension = [
    ...set.tests.map((test) => ({ kind: test.kind, name: test.name, ...partsOf(test) })),
    ...unanswered.map(({ kind, name, input }) => ({ kind, name, main: input, expected: null })),
  ];
  const drafts = [
    ...byExtension.map((test) => propose(test.name, kindOf(test).file?.proposal({ ...test, data }) ?? null)),
    ...files
      .filter((file) => !isData(file))
      .map((file) => propose(withoutExtension(file.path), { kind: 'suite', file, data })),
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
