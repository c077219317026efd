import type { Competition, Job } from '../../competition/index.ts';
import { withProgress } from '../print/progress-display.ts';
import { interruptible } from '../with-competition.ts';

export interface CommandJob extends Pick<Job, 'signal' | 'activities'> {
  /** Counts one more of `total` as done, and prints the line if there is one. */
  advance: (total: number, line?: string) => void;
  /** Prints why the work cannot start yet. */
  onWait: (message: string) => void;
}

/** Does a command's work as a job that shows its activities and stops on Ctrl-C. */
export function withJob<Result>({ jobs }: Competition, work: (job: CommandJob) => Promise<Result>): Promise<Result> {
  const counts = { done: 0, total: 0 };
  return interruptible((interrupted) => {
    interrupted.addEventListener('abort', () => jobs.cancel('command'));
    return jobs.start({ kind: 'command' }, ({ signal, activities }) =>
      withProgress(
        () => ({ ...counts, activities: activities.list() }),
        (say) =>
          work({
            signal,
            activities,
            onWait: say,
            advance: (total, line) => {
              Object.assign(counts, { done: counts.done + 1, total });
              if (line !== undefined) say(`[${counts.done}/${total}] ${line}`);
            },
          }),
      ),
    );
  });
}
