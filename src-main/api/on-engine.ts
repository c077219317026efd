import { NoEngineError } from '../court/choose-runner.ts';
import type { Court } from '../court/court.ts';
import type { EngineOptions } from '../court/with-session.ts';
import { Activities } from '../judge/activities.ts';
import { InputError } from '../model/errors.ts';
import type { ConsoleSession } from './session.ts';

/** With no engine, the page offers the host runner and asks again. */
export type EngineAnswer<Result> = { result: Result } | { noEngine: string };

interface Work {
  activities: Activities;
  stopper: AbortController;
}

const workByCourt = new WeakMap<Court, Work>();

export function workOf(court: Court): Work {
  const work = workByCourt.get(court) ?? { activities: new Activities(), stopper: new AbortController() };
  workByCourt.set(court, work);
  return work;
}

export function stopWork(court: Court): void {
  workOf(court).stopper.abort();
  workByCourt.delete(court);
}

/** The work ends when the organizer stops it or closes the competition. */
export async function onEngine<Result>(
  session: ConsoleSession,
  work: (court: Court, options: EngineOptions) => Promise<Result>,
  stopped: InputError = new InputError('The check was stopped.', 'Press Check to start it again.'),
): Promise<EngineAnswer<Result>> {
  const court = session.requireCourt();
  const { activities, stopper } = workOf(court);
  const stopListening = session.subscribe(() => session.court !== court && stopWork(court));
  try {
    const result = await work(court, { activities, signal: stopper.signal });
    stopper.signal.throwIfAborted();
    return { result };
  } catch (error) {
    if (error instanceof NoEngineError) return { noEngine: error.problem.cause };
    throw stopper.signal.aborted ? stopped : error;
  } finally {
    stopListening();
  }
}
