import { throttle } from 'es-toolkit/function';
import { resolve } from 'node:path';
import { SummaryCache, type CompetitionEvent, type Competition, type Summary } from '../../competition/index.ts';
import { InputError, type Problem } from '../../lib/index.ts';
import type { Desktop } from '../hosting/host.ts';
import { explain } from '../problems.ts';
import type { ConsoleEvent, SessionState } from './events.ts';
import { Places } from './places.ts';
import { CONSOLE_QUERIES, type ConsoleCache } from './queries.ts';
import { rememberCompetition } from './recent.ts';
import { watchFolder } from './watch-folder.ts';

interface Open {
  summaryCache: ConsoleCache;
  /** Resolves to a function that stops it. */
  watching: Promise<() => void>;
}

const CHANGE_MILLISECONDS = 300;
const PROGRESS_MILLISECONDS = 200;

function describe({ folder }: Competition, rules: Pick<Summary, 'name' | 'tracks'>): SessionState['competition'] {
  return { name: rules.name, folder, tracks: rules.tracks.map(({ id, scoring }) => ({ id, scoring })) };
}

/** One console: the competition that it has open, and the pages that are listening. */
export class ConsoleSession {
  readonly places = new Places();
  readonly #desktop: Desktop | null;
  readonly #listeners = new Set<(event: ConsoleEvent) => void>();
  #open: Open | null = null;
  #description: SessionState['competition'] = null;
  #switching: Promise<unknown> = Promise.resolve();
  /** Problems from before any page was listening. */
  readonly #unheard: Problem[] = [];
  #hasHadPage = false;

  constructor(desktop: Desktop | null) {
    this.#desktop = desktop;
  }

  get competition(): Competition | null {
    return this.#open?.summaryCache.competition ?? null;
  }

  requireSummaryCache(): ConsoleCache {
    if (this.#open === null) throw new InputError('No competition is open.', 'Open one from the Start screen.');
    return this.#open.summaryCache;
  }

  requireCompetition(): Competition {
    return this.requireSummaryCache().competition;
  }

  requireDesktop(): Desktop {
    if (this.#desktop === null)
      throw new InputError('A browser cannot do this.', 'Use the desktop app: `patchcourt open`.');
    return this.#desktop;
  }

  isRunning(): boolean {
    return (this.competition?.runs.progress() ?? null) !== null;
  }

  /** Opens on what was last shown. Failing that it reads the folder, and if it cannot, what was open stays open. */
  open(folder: string): Promise<void> {
    return this.#inTurn(async () => {
      if (resolve(folder) === this.competition?.folder) return;
      const summaryCache = new SummaryCache(folder, this.changed, CONSOLE_QUERIES);
      const { competition } = summaryCache;
      competition.onChange((change) => this.#follow(competition, change));
      // If the folder cannot be read, each screen says why when it asks.
      const watching = watchFolder(competition.folder, () => void competition.refresh().catch(() => undefined));
      const heading = await summaryCache.heading().catch(async (error: unknown) => {
        (await watching)();
        await summaryCache.close();
        throw error;
      });
      rememberCompetition(competition.folder, heading.name);
      await this.#replace({ summaryCache, watching }, describe(competition, heading));
    });
  }

  /** Stops any run, keeping what is finished. */
  close(): Promise<void> {
    return this.#inTurn(() => this.#replace(null, null));
  }

  async dispose(): Promise<void> {
    await this.close();
    this.changed.cancel();
    this.#progressed.cancel();
    await this.places.removeUploads();
  }

  /** Reads the folder again and tells every page. */
  async refresh(): Promise<void> {
    await this.requireCompetition().refresh();
  }

  /** Tells every page to fetch again. */
  readonly changed = throttle(() => this.emit(this.#changeEvent()), CHANGE_MILLISECONDS, { edges: ['trailing'] });

  /** For a failure that no request is waiting to hear of. */
  report(error: unknown): void {
    const { problem } = explain(error, this.competition?.folder);
    if (this.#hasHadPage) this.emit({ kind: 'problem', problem });
    else this.#unheard.push(problem);
  }

  emit(event: ConsoleEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  /** Returns a function that stops listening. */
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

  readonly #progressed = throttle(() => this.emit(this.#progressEvent()), PROGRESS_MILLISECONDS, {
    edges: ['trailing'],
  });

  #changeEvent(): ConsoleEvent {
    return { kind: 'changed', state: { host: this.#desktop ? 'desktop' : 'browser', competition: this.#description } };
  }

  #progressEvent(): ConsoleEvent {
    return { kind: 'progress', progress: this.competition?.runs.progress() ?? null };
  }

  #follow(competition: Competition, change: CompetitionEvent): void {
    this.#progressed();
    if (change === 'results') this.changed();
    if (change !== 'folder') return;
    void competition
      .roster()
      .then(
        (roster) => {
          if (competition === this.competition) this.#description = describe(competition, roster.rules);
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

  async #replace(open: Open | null, description: SessionState['competition']): Promise<void> {
    const previous = this.#open;
    this.#open = open;
    this.#description = description;
    this.emit(this.#changeEvent());
    this.emit(this.#progressEvent());
    (await previous?.watching)?.();
    await previous?.summaryCache.close();
  }
}
