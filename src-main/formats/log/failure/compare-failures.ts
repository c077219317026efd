import { isFailedTest, type Cause } from './causes.ts';
import type { LoggedFailure } from './read-failure.ts';
import { compareErrors, partsOf, type Likeness } from './same-error.ts';

const MOST_COMPARED = 20;

function findAmong(cause: Cause, others: LoggedFailure): Likeness {
  const parts = partsOf(cause.text);
  const found = others.map(({ text }) => compareErrors(parts, partsOf(text)));
  return found.includes('same') ? 'same' : found.includes('unclear') ? 'unclear' : 'different';
}

/** Whether the line has a known form of error, and is not merely the last that was printed. */
export function isRecognized({ rank, category }: Cause): boolean {
  return rank === 'specific' || rank === 'vague' || category === 'environment';
}

/** A missing tool, dependency or resource that stopped the build, unless the other build met it too. */
export function findLack(failure: LoggedFailure, other: LoggedFailure): Cause | null {
  return failure.find((cause) => cause.category === 'environment' && findAmong(cause, other) !== 'same') ?? null;
}

/** A further failed test, or an earlier error in the same file, is not due to the order of jobs. */
function failsBesides(recorded: LoggedFailure, observed: LoggedFailure): boolean {
  const files = new Set(recorded.flatMap(({ text }) => partsOf(text).file ?? []));
  return observed
    .slice(0, MOST_COMPARED)
    .filter((cause, at) => isFailedTest(cause) || (at === 0 && files.has(partsOf(cause.text).file ?? '')))
    .some((cause) => findAmong(cause, recorded) !== 'same');
}

/** Whether two builds failed in the same stage with the same first error. */
export function compareFailures(recorded: LoggedFailure, observed: LoggedFailure): Likeness {
  const [[first], [second]] = [recorded, observed];
  if (first === undefined) return 'unclear';
  if (second === undefined) return isRecognized(first) ? 'different' : 'unclear';
  if (first.stage !== null && second.stage !== null && first.stage !== second.stage) return 'different';
  // Parallel jobs print their errors in any order, so the first error of one log may come later in the other.
  const found = [findAmong(first, observed), findAmong(second, recorded)];
  // A test may print "error:" and pass, so such a line cannot stand in for a specific error that only one log has.
  const isSame =
    first.rank === second.rank
      ? found.includes('same')
      : found[first.rank === 'specific' || !isRecognized(second) ? 0 : 1] === 'same';
  if (isSame) return first.rank === 'messenger' || failsBesides(recorded, observed) ? 'unclear' : 'same';
  if (found.includes('unclear')) return 'unclear';
  if (isRecognized(first)) return 'different';
  // The record names no error. If it shows a failed command, it would have shown the error that was observed.
  const isBuildLog = recorded.some(({ rank }) => rank === 'messenger');
  return isBuildLog && second.rank === 'specific' ? 'different' : 'unclear';
}
