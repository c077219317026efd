import { NoEngineError, type Competition, type EngineOptions, type JobRequest } from '../../competition/index.ts';
import { InputError } from '../../lib/index.ts';
import type { Activity } from '../../model/index.ts';

/** With no engine, the page offers the host runner and asks again. */
export type EngineAnswer<Result> = { result: Result } | { noEngine: string };

/** The jobs that a page waits for. They share one Stop button and one list of activities. */
const CHECKS = ['cases', 'rebuttal'] as const;

export function stopChecks({ jobs }: Competition): void {
  jobs.cancel(...CHECKS);
}

export function activitiesOfChecks({ jobs }: Competition): Activity[] {
  return jobs.list(...CHECKS).flatMap(({ signal, activities }) => (signal.aborted ? [] : activities.list()));
}

/** Why there is no engine for the work, or null if there is one. Any other failure is thrown. */
export async function missingEngine(work: Promise<unknown>): Promise<{ noEngine: string | null }> {
  try {
    await work;
    return { noEngine: null };
  } catch (error) {
    if (error instanceof NoEngineError) return { noEngine: error.problem.cause };
    throw error;
  }
}

/** Answers when the job has ended. Throws `stopped` if the organizer stops it or closes the competition. */
export function onEngine<Result>(
  competition: Competition,
  request: JobRequest,
  work: (options: EngineOptions) => Promise<Result>,
  stopped: InputError = new InputError('The check was stopped.', 'Press Check to start it again.'),
): Promise<EngineAnswer<Result>> {
  return competition.jobs.start(request, async ({ activities, signal }) => {
    try {
      const result = await work({ activities, signal });
      signal.throwIfAborted();
      return { result };
    } catch (error) {
      if (error instanceof NoEngineError) return { noEngine: error.problem.cause };
      throw signal.aborted ? stopped : error;
    }
  });
}
