import { withSession, type Competition } from '../../competition/index.ts';
import type { RunnerKind } from '../../model/index.ts';
import { isWatched } from '../../store/index.ts';
import { watch, type WatchEvent } from '../../watch/index.ts';
import type { ConsoleSession } from '../session/session.ts';

const EVENTS_KEPT = 8;

export interface WatchState {
  /** `elsewhere`: another process watches, such as a service. */
  watching: 'here' | 'elsewhere' | 'off';
  /** This console's latest, newest first. */
  events: WatchEvent[];
}

const watches = new WeakMap<Competition, { events: WatchEvent[]; ended: Promise<unknown> }>();

export function watchStateOf(competition: Competition): WatchState {
  const isHere = competition.jobs.list('watch').length > 0;
  const watching = isHere ? 'here' : isWatched(competition.store.folder) ? 'elsewhere' : 'off';
  return { watching, events: watches.get(competition)?.events ?? [] };
}

/** Resolves once it watches. The engine is asked first, while somebody is there to hear that it is missing. */
export async function beginWatching(session: ConsoleSession, runner: RunnerKind | undefined): Promise<void> {
  const competition = session.requireCompetition();
  const { frozen } = await competition.reading();
  if (frozen === null) await withSession(competition, { runner, bringsCode: true }, () => Promise.resolve());
  if (competition.jobs.list('watch').length > 0) return;
  const events: WatchEvent[] = [];
  const onEvent = (event: WatchEvent): void => {
    events.unshift(event);
    events.splice(EVENTS_KEPT);
    session.changed();
  };
  await new Promise<void>((onStarted, reject) => {
    const ended = watch(competition, { runner, isFolderFollowed: true, onStarted, onEvent }).catch(reject);
    watches.set(competition, { events, ended });
  });
}

/** Resolves once its run has been cancelled and the inbox is free for another watcher. */
export async function stopWatching(competition: Competition): Promise<void> {
  competition.jobs.cancel('watch');
  await watches.get(competition)?.ended;
}
