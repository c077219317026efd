import { hashBytes } from '../../../../lib/index.ts';
import { SUITES, type Blobs, type TestSets } from '../../../../model/index.ts';
import { shortestSeeds, type Searcher } from '../searcher.ts';
import type { Dice } from '../space/dice.ts';
import { InputOracle, outcomesOn } from './input-oracle.ts';
import { spaceOfInputs } from './input-space.ts';
import { Witnesses } from './witnesses.ts';

const TRIAL_TESTS = 6;

/** Null for a case without input/output tests. */
export function inputSearcher(blobs: Blobs, sets: TestSets, dice: Dice, isWide: boolean): Searcher | null {
  const all = SUITES.flatMap((suite) => sets[suite]?.tests ?? []).filter((test) => test.kind === 'io');
  const tests = shortestSeeds(all, ({ inputBytes }) => inputBytes);
  if (tests.length === 0) return null;
  const { space, bytesOf } = spaceOfInputs(
    tests.map(({ input }) => blobs.read(input).toString('latin1')),
    dice,
    isWide,
  );
  const witnesses = new Witnesses(async (built) => {
    const outcomes = await outcomesOn(built, tests.slice(0, TRIAL_TESTS), { fault: null, notes: new Set() }, true);
    // A reference may be undefined on some of its own tests. A build that cannot run here passes none.
    return outcomes.includes('passed');
  });
  return {
    space,
    withOracle: (reference, remarks, use) =>
      witnesses.open(reference, remarks.notes, (benches) =>
        use(new InputOracle(reference.bench, benches, bytesOf, remarks)),
      ),
    testOf: ({ input, answer }) => ({
      name: `input-${hashBytes(bytesOf(input)).slice(0, 8)}`,
      kind: 'io',
      content: bytesOf(input),
      expected: blobs.read(answer),
    }),
  };
}
