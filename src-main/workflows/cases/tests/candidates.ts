import { join } from 'node:path';
import { nameKey, plainText } from '../../../folder/index.ts';
import { hashBytes } from '../../../lib/index.ts';
import type { Blobs, CaseSettings, SuiteName } from '../../../model/index.ts';
import type { OfferedInput } from './offered-inputs.ts';
import type { Suite } from './suites.ts';
import type { DropFile } from './waiting-inputs.ts';

/** An input that is to become a test. */
export interface Candidate {
  suite: SuiteName;
  name: string;
  /** What the organizer knows it by. */
  label: string;
  content: Buffer;
  given: Buffer | null;
  file: string;
  isInPlace: boolean;
  /** What it was made from. */
  dropped: DropFile[];
}

export interface Repeat {
  label: string;
  twin: string;
  dropped: DropFile[];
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

/** The case's own inputs that lack an output, and the offered ones, each under a free name. */
export function chooseCandidates(
  blobs: Blobs,
  { compare }: CaseSettings,
  suites: readonly Suite[],
  offers: readonly OfferedInput[],
): { candidates: Candidate[]; repeats: Repeat[] } {
  const plain = ({ content }: DropFile): Buffer => (compare === 'exact' ? content : plainText(content));
  const candidates = suites.flatMap(({ name: suite, unanswered }) =>
    unanswered.map(({ name, file, input }): Candidate => {
      const label = `${suite}/${name}.in`;
      return { suite, name, label, content: blobs.read(input), given: null, file, isInPlace: true, dropped: [] };
    }),
  );
  const pending = new Map(candidates.map((candidate) => [hashBytes(candidate.content), candidate]));
  const known = new Map<string, string>(
    suites.flatMap(({ name, tests }) =>
      tests.flatMap((test) => (test.kind === 'io' ? [[test.input, `${name}/${test.name}`] as const] : [])),
    ),
  );
  const repeats: Repeat[] = [];
  for (const { name: suite, folder, tests, unanswered, malformed } of suites) {
    const taken = new Set([...tests, ...unanswered, ...malformed].map(({ name }) => nameKey(name)));
    for (const { input, output } of offers.filter((offer) => offer.suite === suite)) {
      const [content, given] = [plain(input), output && plain(output)];
      const dropped = output === null ? [input] : [input, output];
      const hash = hashBytes(content);
      const [earlier, twin] = [pending.get(hash), known.get(hash)];
      if (earlier !== undefined && (earlier.isInPlace || (earlier.suite === suite && earlier.label === input.path))) {
        // The same file was dropped again, perhaps with a corrected output.
        earlier.given = given ?? earlier.given;
        earlier.dropped.push(...dropped);
      } else if (twin !== undefined) repeats.push({ label: input.path, twin, dropped });
      else {
        const name = freeName(input.path, taken);
        const file = join(folder, `${name}.in`);
        const candidate = { suite, name, label: input.path, content, given, file, isInPlace: false, dropped };
        candidates.push(candidate);
        pending.set(hash, candidate);
        known.set(hash, input.path);
      }
    }
  }
  return { candidates, repeats };
}
