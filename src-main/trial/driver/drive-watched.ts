import { watchCpu, type Workbench } from '../workbench.ts';
import { driveBatch } from './drive-batch.ts';
import { drivingOf } from './driving.ts';
import type { Fixtures, Step, StepRun } from './step.ts';

/** As `driveBatch`, and adds to each run the share of its time that it lost. */
export async function driveWatched(
  bench: Workbench,
  steps: readonly [Step, ...Step[]],
  fixtures: Fixtures,
  allowsQuickRound: boolean,
): Promise<StepRun[]> {
  // Quick rounds end with the first time-out, and from then on the evidence matters more than its cost.
  const isEager = !allowsQuickRound || drivingOf(steps[0]).hasOwnTimers;
  const watch = watchCpu(bench, steps[0].seconds, isEager);
  const runs = await watch.during(driveBatch(bench, steps, fixtures, allowsQuickRound));
  return runs.map((run, at) => {
    const laterSeconds = runs.slice(at + 1).reduce((sum, { seconds }) => sum + (seconds ?? 0), 0);
    return { ...run, lostShare: watch.lostShare(run.seconds ?? Infinity, laterSeconds) ?? watch.lostShare() };
  });
}
