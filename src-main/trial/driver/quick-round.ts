import { shellScript } from '../../sandbox/index.ts';
import countWrites from './count-writes.sh?raw';
import { drivingOf } from './driving.ts';
import quickRound from './quick-round.sh?raw';
import type { Step } from './step.ts';

// A quick round (see quick-round.sh) starts no step after this many ticks.
const ROUND_TICKS = 50;
const TICKS_A_SECOND = 100;
// A program named by its path, with plain words for arguments.
const PLAIN_COMMAND = /^[\w.-]*\/[\w./ -]*$/;

const QUICK_ROUND_SCRIPT = shellScript(countWrites, quickRound);

/**
 * How many leading steps fit a quick round: input/output steps with the same plain command and limits. The round's
 * clock is too coarse for a limit under a second.
 */
export function countQuickSteps(steps: readonly [Step, ...Step[]]): number {
  const [{ command, seconds, outputBytes }] = steps;
  if (!PLAIN_COMMAND.test(command) || seconds < 1) return 0;
  const unlike = steps.findIndex(
    (step) =>
      !drivingOf(step).fitsQuickRound ||
      step.command !== command ||
      step.seconds !== seconds ||
      step.outputBytes !== outputBytes,
  );
  return unlike === -1 ? steps.length : unlike;
}

/** Arguments 5 to 9 of driver.sh. */
export function quickRoundArguments(count: number, { seconds }: Step): string[] {
  const ticks = Math.ceil(seconds * TICKS_A_SECOND);
  // The last step may start ROUND_TICKS into the round, and the round itself gets as long again to start.
  const roundSeconds = Math.ceil((ticks + 2 * ROUND_TICKS) / TICKS_A_SECOND);
  return [count === 0 ? '' : QUICK_ROUND_SCRIPT, ...[count, ticks, ROUND_TICKS, roundSeconds].map(String)];
}
