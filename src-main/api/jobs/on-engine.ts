import { NoEngineError, type Competition, type EngineOptions } from '../../competition/index.ts';
import { InputError } from '../../lib/index.ts';
import { Activities } from '../../trial/index.ts';
import type { ConsoleSession } from '../session/session.ts';

/** With no engine, the page offers the host runner and asks again. */
export type EngineAnswer<Result> = { result: Result } | { noEngine: string };

interface Work {
  activities: Activities;
  stopper: AbortController;
}

const workByCompetition = new WeakMap<Competition, Work>();

export function workOf(competition: Competition): Work {
  const work = workByCompetition.get(competition) ?? { activities: new Activities(), stopper: new AbortController() };
  workByCompetition.set(competition, work);
  return work;
}

export function stopWork(competition: Competition): void {
  workOf(competition).stopper.abort();
  workByCompetition.delete(competition);
}

/** The work ends when the organizer stops it or closes the competition. */
export async function onEngine<Result>(
  session: ConsoleSession,
  work: (competition: Competition, options: EngineOptions) => Promise<Result>,
  stopped: InputError = new InputError('The check was stopped.', 'Press Check to start it again.'),
): Promise<EngineAnswer<Result>> {
  const competition = session.requireCompetition();
  const { activities, stopper } = workOf(competition);
  const stopListening = session.subscribe(() => session.competition !== competition && stopWork(competition));
  try {
    const result = await work(competition, { activities, signal: stopper.signal });
    stopper.signal.throwIfAborted();
    return { result };
  } catch (error) {
    if (error instanceof NoEngineError) return { noEngine: error.problem.cause };
    throw stopper.signal.aborted ? stopped : error;
  } finally {
    stopListening();
  }
}
