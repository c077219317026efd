import { OrganizerFault } from '../../lib/index.ts';
import type { Blobs, Failure } from '../../model/index.ts';
import type { StepRun } from '../driver/step.ts';
import { SKIPPED } from '../expectation/check-run.ts';
import type { Workbench } from '../workbench.ts';
import { recordTry } from './run-tries.ts';
import { CURE, OVERLOADED, StarvedFailure, type FailedTry } from './starvation.ts';
import { stepShowsTimer } from './timer-signs.ts';

interface Evidence extends Pick<StepRun, 'seconds' | 'lostShare'> {
  /** Searches the output, so it is called only once the counters leave a doubt. */
  showsTimer: () => boolean;
}

// A smaller loss is ordinary on a busy engine, and the judge's own work on an entry's output can cause one.
const NOTABLE_LOSS = { share: 0.25, seconds: 0.5 };
// This much can break a limit that leaves twice the time needed, which is what `check` asks of the judge's own limits.
const SEVERE_LOSS = { share: 0.5, seconds: 0.1 };
// A machine that is merely busy takes less. After this much, even a failure with no sign of a timer is in doubt.
const EXTREME_LOSS = { share: 0.75, seconds: 2 };
// A short run loses more than the counters show, because they miss every process that ends between two samples.
const SLIGHT_LOSS = { share: 0.25, seconds: 0.1 };

function hasLost({ seconds, lostShare }: Evidence, least: typeof NOTABLE_LOSS): boolean {
  return (lostShare ?? 0) >= least.share && (lostShare ?? 0) * (seconds ?? 0) >= least.seconds;
}

function wasStarved(evidence: Evidence): boolean {
  return hasLost(evidence, NOTABLE_LOSS) || (hasLost(evidence, SEVERE_LOSS) && evidence.showsTimer());
}

/** A try alone costs only time, so it needs less evidence than calling a failure doubtful does. */
function deservesTryAlone(evidence: Evidence): boolean {
  // Load can also keep the samples from being taken.
  const isUnmeasured = (evidence.lostShare ?? null) === null && (evidence.seconds ?? 0) >= NOTABLE_LOSS.seconds;
  return wasStarved(evidence) || ((isUnmeasured || hasLost(evidence, SLIGHT_LOSS)) && evidence.showsTimer());
}

function isInDoubt(evidence: Evidence): boolean {
  return hasLost(evidence, EXTREME_LOSS) || (wasStarved(evidence) && evidence.showsTimer());
}

function evidenceOf(blobs: Blobs, run: StepRun): Evidence {
  return { ...run, showsTimer: () => stepShowsTimer(blobs, run) };
}

export function wasStepStarved(blobs: Blobs, run: StepRun): boolean {
  return wasStarved(evidenceOf(blobs, run));
}

/**
 * A test framework or a script may have a time limit of its own, which looks like any other failure. So a failure
 * without the promised CPU is tried again alone. If that try is in doubt too, it counts and is marked for an organizer.
 * So a team that prints the words of a timer gains nothing.
 */
export function weighFailure(bench: Workbench, evidence: Evidence, failedTry: FailedTry): Failure {
  const { failure } = failedTry;
  if (bench.onFeedbackWatch !== undefined) return failure;
  if (bench.canGoAlone && deservesTryAlone(evidence)) throw new StarvedFailure(failedTry);
  return isInDoubt(evidence) ? { ...failure, underLoad: true } : failure;
}

function failedTryOf(bench: Workbench, { step }: StepRun, failure: Failure): FailedTry {
  const suite = bench.suiteOf?.(step.name);
  return { failure, test: step.name, ...(suite && { suite }) };
}

/** The same for a step. A limit of the judge's own has been dealt with, and load skips no test. */
export function weighFailedStep(bench: Workbench, run: StepRun, failure: Failure): Failure {
  if (run.limit !== null || failure.reason === SKIPPED) return failure;
  return weighFailure(bench, evidenceOf(bench.store.blobs, run), failedTryOf(bench, run, failure));
}

/** Stores a failure whose try a starved time-out is about to void. Otherwise a flaky patch would gain by the load. */
export function recordStarvedFailure(bench: Workbench, run: StepRun, failure: Failure): void {
  recordTry(bench, { cause: 'starved-failure', ...failedTryOf(bench, run, failure) });
}

/** For work whose result nobody reviews, such as an adversarial test: a failure under load is no result. */
export function refuseFailureUnderLoad(failure: Failure | null): void {
  if (failure?.underLoad)
    throw new OrganizerFault(OVERLOADED, `A test failed while other work on the machine took its time. ${CURE}`);
}
