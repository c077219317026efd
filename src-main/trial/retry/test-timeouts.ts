import { mostOvertimeSeconds } from '../../sandbox/index.ts';
import { drivingOf } from '../driver/driving.ts';
import type { Step, StepRun } from '../driver/step.ts';
import { checkUnmeasured, describeExit, timedOut, type Workbench } from '../workbench.ts';
import { RETRY_POLICY } from './policy.ts';
import { recordTry } from './run-tries.ts';
import { describeLoss, hadItsTime, OVERLOADED, Starved } from './starvation.ts';
import { recordStarvedFailure } from './starved-failures.ts';

// A first try that lost less than this share of its time has failed on its own account.
const NOTABLE_LOSS = 0.1;
// The next try runs longer than the last try's loss calls for, since the load may grow.
const MARGIN = { calm: 1.1, loaded: 1.5 };
// For all the steps together. A sandbox outlives its limits by an hour, which must hold a build and two suites.
const OVERTIME_SECONDS = 1400;

/**
 * Decides on steps that run past their limit. A time-out stands on the second try at the earliest, and only once the
 * step has had its whole limit apart from the time lost to other work. So under load a try runs on past the limit. That
 * can only confirm a time-out: a step that ends in overtime has not passed, and needs the engine to itself.
 */
export class TestTimeouts {
  private readonly bench: Workbench;
  private readonly retried = new Map<Step, { tries: number; seconds: number; excuse: number | null }>();
  private overtimeLeft = OVERTIME_SECONDS;

  constructor(bench: Workbench) {
    this.bench = bench;
  }

  get isEmpty(): boolean {
    return this.retried.size === 0;
  }

  /** For how long the step's next try may run. Null before its first time-out. */
  secondsFor(step: Step): number | null {
    return this.retried.get(step)?.seconds ?? null;
  }

  /** The run that counts, or null if the step must run again. */
  settle(run: StepRun): StepRun | null {
    const { step, lostShare = null } = run;
    const earlier = this.retried.get(step);
    const wasStopped = run.limit?.reason === 'timeout';
    if (earlier === undefined) {
      return wasStopped ? this.tryAgain(step, lostShare, (lostShare ?? 0) >= NOTABLE_LOSS ? lostShare : null) : run;
    }
    const seconds = run.seconds ?? (wasStopped ? earlier.seconds : 0);
    if (!wasStopped && seconds <= step.seconds) {
      // Scripts share their files, so this script may have failed on what its starved try left half done.
      if (drivingOf(step).files === 'shared' && run.exitCode !== 0 && earlier.excuse !== null) {
        recordStarvedFailure(this.bench, run, { reason: 'test-failed', message: `It ${describeExit(run)}.` });
        throw new Starved('A test', earlier.excuse);
      }
      return run;
    }
    if (lostShare === null) checkUnmeasured(this.bench, 'A test');
    else if (!hadItsTime(seconds, lostShare, step.seconds)) {
      if (wasStopped) return this.tryAgain(step, lostShare, lostShare);
      if (this.bench.onFeedbackWatch) return run;
      throw new Starved('A test', lostShare);
    }
    if (earlier.tries + 1 < RETRY_POLICY['test-timeout'].tries) return this.tryAgain(step, lostShare, null);
    return { ...run, limit: timedOut('The test', step.seconds) };
  }

  /** `excuse` is the lost share if it makes the try void, and otherwise null. */
  private tryAgain(step: Step, lostShare: number | null, excuse: number | null): null {
    const earlier = this.retried.get(step);
    const [tries, seconds] = [(earlier?.tries ?? 0) + 1, this.nextSeconds(step, lostShare, earlier?.seconds)];
    const isHopeless = tries >= RETRY_POLICY['starved-test'].tries || seconds <= (earlier?.seconds ?? 0);
    if (excuse !== null && isHopeless) throw new Starved('A test', excuse);
    const suite = this.bench.suiteOf?.(step.name);
    recordTry(this.bench, {
      test: step.name,
      ...(suite && { suite }),
      ...(excuse === null
        ? {
            cause: lostShare === null ? 'unmeasured-test' : 'test-timeout',
            failure: timedOut('The test', step.seconds),
          }
        : { cause: 'starved-test', failure: { reason: OVERLOADED, message: describeLoss('The test', excuse) } }),
    });
    this.overtimeLeft -= seconds - step.seconds;
    this.retried.set(step, { tries, seconds, excuse });
    return null;
  }

  private nextSeconds({ seconds: limit }: Step, lostShare: number | null, lastSeconds: number = 0): number {
    const share = lostShare ?? 0;
    const needed = (limit * (share < NOTABLE_LOSS / 2 ? MARGIN.calm : MARGIN.loaded)) / (1 - share);
    const most = limit + Math.max(0, Math.min(mostOvertimeSeconds(limit), this.overtimeLeft));
    return Math.ceil(100 * Math.min(Math.max(needed, 2 * lastSeconds), most)) / 100;
  }
}
