import { resolve } from 'node:path';
import type { Change, Court } from '../court/court.ts';
import { Desk } from '../court/summary/desk.ts';
import type { Summary } from '../court/summary/summary.ts';
import { InputError, type Problem } from '../model/errors.ts';
import type { Scoring } from '../model/vocabulary.ts';
import { throttle, type ConsoleEvent } from './events.ts';
import type { Desktop } from './host.ts';
import { Places } from './places.ts';
import { explain } from './problems.ts';
import { rememberCompetition } from './recent.ts';
import { watchFolder } from './watch-folder.ts';

export interface SessionState {
  host: 'desktop' | 'browser';
  competition: { name: string; folder: string; tracks: { id: string; scoring: Scoring }[] } | null;
}

interface Open {
  desk: Desk;
  /** Resolves to the way to stop. */
  watching: Promise<() => void>;
}

const CHANGE_MILLISECONDS = 300;
const PROGRESS_MILLISECONDS = 200;

function describe({ folder }: Court, rules: Pick<Summary, 'name' | 'tracks'>): SessionState['competition'] {
  return { name: rules.name, folder, tracks: rules.tracks.map(({ id, scoring }) => ({ id, scoring })) };
}

/** One console: the competition that it has open, and the pages that are listening. */
export class ConsoleSession {
  readonly places = new Places();
  readonly #desktop: Desktop | null;
  readonly #listeners = new Set<(event: ConsoleEvent) => void>();
  #open: Open | null = null;
  #competition: SessionState['competition'] = null;
  #switching: Promise<unknown> = Promise.resolve();
  /** Problems from before any page was listening. */
  readonly #unheard: Problem[] = [];
  #hasHadPage = false;

  constructor(desktop: Desktop | null) {
    this.#desktop = desktop;
  }

  get court(): Court | null {
    return this.#open?.desk.court ?? null;
  }

  requireDesk(): Desk {
    if (this.#open === null) throw new InputError('No competition is open.', 'Open one from the Start screen.');
    return this.#open.desk;
  }

  requireCourt(): Court {
    return this.requireDesk().court;
  }

  requireDesktop(): Desktop {
    if (this.#desktop === null)
      throw new InputError('A browser cannot do this.', 'Use the desktop app: `patchcourt open`.');
    return this.#desktop;
  }

  isRunning(): boolean {
    return (this.court?.runs.progress() ?? null) !== null;
  }

  /** Opens on what was last shown. Failing that it reads the folder, and if it cannot, what was open stays open. */
  open(folder: string): Promise<void> {
    return this.#inTurn(async () => {
      if (resolve(folder) === this.court?.folder) return;
      const desk = new Desk(folder, this.changed);
      const { court } = desk;
      court.onChange((change) => this.#follow(court, change));
      // If the folder cannot be read, each screen says why when it asks.
      const watching = watchFolder(court.folder, () => void court.refresh().catch(() => undefined));
      const { summary } = await desk.glance().catch(async (error: unknown) => {
        (await watching)();
        await desk.close();
        throw error;
      });
      rememberCompetition(court.folder, summary.name);
      await this.#replace({ desk, watching }, describe(court, summary));
    });
  }

  /** Stops any run, keeping what is finished. */
  close(): Promise<void> {
    return this.#inTurn(() => this.#replace(null, null));
  }

  async dispose(): Promise<void> {
    await this.close();
    await this.places.removeUploads();
  }

  /** Reads the folder again and tells every page. */
  async refresh(): Promise<void> {
    await this.requireCourt().refresh();
  }

  /** Tells every page to fetch again. */
  readonly changed = throttle(() => this.emit(this.#changeEvent()), CHANGE_MILLISECONDS);

  /** For a failure that no request is waiting to hear of. */
  report(error: unknown): void {
    const { problem } = explain(error);
    if (this.#hasHadPage) this.emit({ kind: 'problem', problem });
    else this.#unheard.push(problem);
  }

  emit(event: ConsoleEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  /** Returns the way to stop listening. */
  subscribe(listener: (event: ConsoleEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Tells a page that has just connected how things stand. */
  greet(page: (event: ConsoleEvent) => void): void {
    this.#hasHadPage = true;
    page(this.#changeEvent());
    page(this.#progressEvent());
    for (const problem of this.#unheard.splice(0)) page({ kind: 'problem', problem });
  }

  readonly #progressed = throttle(() => this.emit(this.#progressEvent()), PROGRESS_MILLISECONDS);

  #changeEvent(): ConsoleEvent {
    return { kind: 'changed', state: { host: this.#desktop ? 'desktop' : 'browser', competition: this.#competition } };
  }

  #progressEvent(): ConsoleEvent {
    return { kind: 'progress', progress: this.court?.runs.progress() ?? null };
  }

  #follow(court: Court, change: Change): void {
    this.#progressed();
    if (change === 'results') this.changed();
    if (change !== 'folder') return;
    void court
      .roster()
      .then(
        (roster) => {
          if (court === this.court) this.#competition = describe(court, roster.rules);
        },
        () => undefined,
      )
      .then(this.changed);
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#switching.then(work);
    this.#switching = done.catch(() => undefined);
    return done;
  }

  async #replace(open: Open | null, competition: SessionState['competition']): Promise<void> {
    const previous = this.#open;
    this.#open = open;
    this.#competition = competition;
    this.emit(this.#changeEvent());
    this.emit(this.#progressEvent());
    (await previous?.watching)?.();
    await previous?.desk.close();
  }
}
