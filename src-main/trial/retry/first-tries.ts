import { isCheckerFailure, type Failure, type SuiteName } from '../../model/index.ts';
import type { Context } from '../context.ts';
import type { StepRun } from '../driver/step.ts';
import { recordTry } from './run-tries.ts';
import { wasStarved } from './starved-failures.ts';

/**
 * Stores the failed first run of a step that then passed when its batch was retraced. Returns whether the failure must
 * still be the step's result: the checker has yet to answer on it, or `mustPassBoth` is set and the run had its CPU.
 */
export function recordFirstTry(
  context: Pick<Context, 'onTry'>,
  first: StepRun,
  failure: Failure,
  { suite, mustPassBoth }: { suite?: SuiteName | null; mustPassBoth?: boolean } = {},
): boolean {
  if (isCheckerFailure(failure)) return true;
  const isVoid = wasStarved(first);
  const cause = isVoid ? 'starved-test' : 'retraced-test';
  recordTry(context, { cause, failure, test: first.step.name, ...(suite && { suite }) });
  return mustPassBoth === true && !isVoid;
}

/** Stores the failed second run of a step that had passed before its batch was retraced. */
export function recordSecondTry(
  context: Pick<Context, 'onTry'>,
  second: StepRun,
  failure: Failure,
  suite?: SuiteName | null,
): void {
  const cause = wasStarved(second) ? 'starved-test' : 'failed-retrace';
  recordTry(context, { cause, failure, test: second.step.name, ...(suite && { suite }) });
}
