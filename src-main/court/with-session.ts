import { setMaxListeners } from 'node:events';
import type { Activities } from '../judge/activities.ts';
import { Session } from '../judge/session.ts';
import type { RunnerKind } from '../model/vocabulary.ts';
import { chooseRunner } from './choose-runner.ts';
import type { Court } from './court.ts';

export interface EngineOptions {
  runner?: RunnerKind;
  jobs?: number;
  signal?: AbortSignal;
  activities?: Activities;
  /** Set when code from outside the folder will run, as in a dry run. */
  bringsCode?: boolean;
}

/** Opens the runner for a stretch of work, and waits for its sandboxes to be gone afterwards. */
export async function withSession<Result>(
  court: Court,
  options: EngineOptions,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const { rules } = await court.roster();
  const { jobs, activities, signal = new AbortController().signal } = options;
  // Every running sandbox listens to it.
  setMaxListeners(0, signal);
  const runner = await chooseRunner(court.folder, options.runner, options.bringsCode !== true);
  try {
    return await work(new Session({ store: court.store, runner, rules, signal, jobs, activities }));
  } finally {
    await runner.close();
    court.tell('results');
  }
}
