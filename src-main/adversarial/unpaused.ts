import type { Failure } from '../model/index.ts';
import { redoneAfterPause, SKIPPED, type Context } from '../trial/index.ts';
import { RebuildFailed } from './with-built.ts';

/**
 * Runs a test, and again if the judge was paused while the test or its build failed, as a trial is run again. `test` is
 * the test's name in tries.
 */
export async function runUnpaused<Result>(
  context: Context,
  work: (context: Context) => Promise<Result>,
  failuresIn: (result: Result) => (Failure | null)[],
  test?: string,
): Promise<Result> {
  const ended = await redoneAfterPause(
    context,
    (inner) =>
      work(inner).catch((error: unknown) => {
        if (error instanceof RebuildFailed) return error;
        throw error;
      }),
    (each) => {
      const failures = each instanceof RebuildFailed ? [each.failure] : failuresIn(each);
      const reasons = failures.flatMap((failure) =>
        failure === null || failure.reason === SKIPPED ? [] : failure.reason,
      );
      if (reasons.length === 0) return null;
      return { cause: reasons.every((reason) => reason === 'timeout') ? 'pause' : 'failed-in-pause', test };
    },
  );
  if (ended instanceof RebuildFailed) throw ended;
  return ended;
}
