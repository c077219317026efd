import type { Failure } from '../facts/trial.ts';

/** The reason of a test, a suite or an attempt on which the checker gave no answer. It has then refused nothing. */
export const CHECKER_FAILED = 'checker-failed';

export function isCheckerFailure(failure: Failure | null | undefined): boolean {
  return failure?.reason === CHECKER_FAILED;
}

/** Whether an entry could have brought this organizer fault about. Its case then counts, whatever the track says. */
export function isProvokable(failure: Failure | null): boolean {
  return isCheckerFailure(failure) || failure?.mayBeProvoked === true;
}
