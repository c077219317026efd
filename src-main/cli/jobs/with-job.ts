import { Activities } from '../../trial/index.ts';
import { withProgress } from '../print/progress-display.ts';
import { interruptible } from '../with-competition.ts';

export interface Watch {
  signal: AbortSignal;
  activities: Activities;
  /** Counts one more of `total` as done, and prints the line if there is one. */
  advance: (total: number, line?: string) => void;
}

/** Work on an engine that shows what it is doing and stops on Ctrl-C. */
export function withActivities<Result>(work: (watch: Watch) => Promise<Result>): Promise<Result> {
  const activities = new Activities();
  const counts = { done: 0, total: 0 };
  return interruptible((signal) =>
    withProgress(
      () => ({ ...counts, activities: activities.list() }),
      (say) =>
        work({
          signal,
          activities,
          advance: (total, line) => {
            Object.assign(counts, { done: counts.done + 1, total });
            if (line !== undefined) say(`[${counts.done}/${total}] ${line}`);
          },
        }),
    ),
  );
}
