import type { Hash } from '../../lib/index.ts';
import type { AdversarialTest, AdversarialTrial, EarlierTry, Tree } from '../../model/index.ts';
import { ScriptFault, type Context, type PreparedCase } from '../../trial/index.ts';
import { isInputTest } from '../input-tests.ts';
import { doubtFrom, forTest, triesOf } from '../tries.ts';
import { tryCode } from './try-code.ts';
import { tryInputs } from './try-inputs.ts';

/** A test that the reference passed only when a run was repeated is as flaky as one that it fails in a whole try. */
function withTries(trial: AdversarialTrial, tries: EarlierTry[], test: object): AdversarialTrial {
  if (tries.length === 0) return trial;
  const doubt = doubtFrom(tries, test);
  if (trial.status !== 'valid' || (doubt !== 'failed-once' && doubt !== 'failed-later')) return { ...trial, tries };
  return {
    ...trial,
    tries,
    status: 'flaky',
    message: 'The reference passed it in one run, and failed it in another.',
  };
}

/**
 * Splits the work into jobs that can run side by side: one for all inputs, and one for each test that is code. A job is
 * given the list to which its context adds each earlier try.
 */
export function referenceJobs(
  prepared: PreparedCase,
  reference: Tree,
  tests: readonly { hash: Hash; test: AdversarialTest }[],
  onTrial: (hash: Hash, trial: AdversarialTrial) => void,
): ((context: Context, tries: readonly EarlierTry[]) => Promise<void>)[] {
  const inputs = tests.flatMap(({ hash, test }) => (isInputTest(test) ? { hash, ...test } : []));
  /** An input on which the validator or the checker fails gets no trial, and holds up no other input. */
  const trySome = async (
    context: Context,
    tries: readonly EarlierTry[],
    some: typeof inputs,
  ): Promise<ScriptFault[]> => {
    try {
      const trials = await tryInputs(context, prepared, reference, some);
      some.forEach(
        (test, at) => trials[at] && onTrial(test.hash, withTries(trials[at], triesOf(tries, test, inputs), test)),
      );
      return [];
    } catch (error) {
      if (!(error instanceof ScriptFault)) throw error;
      if (some.length === 1) return [error];
      const half = Math.ceil(some.length / 2);
      return [
        ...(await trySome(context, tries, some.slice(0, half))),
        ...(await trySome(context, tries, some.slice(half))),
      ];
    }
  };
  const inputsJob = async (context: Context, tries: readonly EarlierTry[]): Promise<void> => {
    const [fault] = await trySome(context, tries, inputs);
    if (fault !== undefined) throw fault;
  };
  const codeJobs = tests.flatMap(({ hash, test }) =>
    isInputTest(test)
      ? []
      : async (context: Context, tries: readonly EarlierTry[]) => {
          const trial = await tryCode(forTest(context, test), prepared, reference, test);
          onTrial(hash, withTries(trial, [...tries], test));
        },
  );
  return inputs.length > 0 ? [inputsJob, ...codeJobs] : codeJobs;
}
