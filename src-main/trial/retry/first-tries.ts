import { isCheckerFailure, type Failure, type RetryCause, type SuiteName } from '../../model/index.ts';
import type { Context } from '../context.ts';
import type { StepRun } from '../driver/step.ts';
import { recordTry } from './run-tries.ts';
import { wasStepStarved } from './starved-failures.ts';

interface Judging {
  failureOf: (run: StepRun) => Failure | null;
  suite?: SuiteName | null;
  /** Set for the reference, which has no verdict that could change. */
  mustPassBoth?: boolean;
}

/**
 * The run that is a step's result. If the step passed only one of the two runs of a retrace, the passing run counts, and
 * the other is stored as a try that disagrees with it.
 */
export function pickRun(context: Pick<Context, 'onTry' | 'store'>, last: StepRun, judging: Judging): StepRun {
  const { failureOf, suite, mustPassBoth } = judging;
  const first = last.firstTry;
  if (first === undefined) return last;
  // Until the checker answers on a run, nobody knows whether the two disagree.
  const unchecked = [first, last].find((run) => isCheckerFailure(failureOf(run)));
  if (unchecked !== undefined) return unchecked;
  const [passed, failed] = failureOf(last) === null ? [last, first] : [first, last];
  const failure = failureOf(failed);
  if (failure === null || failureOf(passed) !== null) return last;
  const isExcused = failed.limit === null && wasStepStarved(context.store.blobs, failed);
  const cause: RetryCause = isExcused ? 'starved-failure' : failed === first ? 'retraced-test' : 'failed-retrace';
  recordTry(context, { cause, failure, test: last.step.name, ...(suite && { suite }) });
  return mustPassBoth && !isExcused ? failed : passed;
}
