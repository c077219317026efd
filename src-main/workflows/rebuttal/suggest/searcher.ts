import type { Tree } from '../../../model/index.ts';
import type { Workbench } from '../../../trial/index.ts';
import type { TypedTest } from '../proposals/intake.ts';
import type { Space } from './space/space.ts';
import type { Value } from './space/value.ts';

/** An input with the reference's answer. */
export interface Lead {
  input: Value;
  answer: string;
}

/** The reference, for as long as its sandboxes are open. */
export interface Oracle {
  /** Leaves out the inputs that the reference does not answer. */
  answer(inputs: readonly Value[]): Promise<Lead[]>;
  firstKill(patch: Workbench, leads: readonly Lead[]): Promise<Lead | null>;
}

/** What a search tells the organizer beside its finds. The same words count once. */
export interface Remarks {
  /** A validator or a checker gave no answer. The search goes on without that input. */
  fault: string | null;
  notes: Set<string>;
}

/** One way to put questions to a case's program: through its standard input, or by calls from its suite. */
export interface Searcher {
  space: Space;
  withOracle(
    reference: { bench: Workbench; tree: Tree; testCount: number },
    remarks: Remarks,
    use: (oracle: Oracle) => Promise<void>,
  ): Promise<void>;
  testOf(lead: Lead): Pick<TypedTest, 'name' | 'kind' | 'content' | 'expected'>;
}

const LARGEST_SEED_BYTES = 64 * 1024;
const MOST_SEED_BYTES = 256 * 1024;

/** As many of the shortest as can be read in a moment. */
export function shortestSeeds<Seed>(seeds: readonly Seed[], bytesOf: (seed: Seed) => number): Seed[] {
  let total = 0;
  return seeds
    .filter((seed) => bytesOf(seed) <= LARGEST_SEED_BYTES)
    .sort((a, b) => bytesOf(a) - bytesOf(b))
    .filter((seed) => (total += bytesOf(seed)) <= MOST_SEED_BYTES);
}
