import { hashBytes, type Hash } from '../../lib/index.ts';
import { Store } from '../../store/index.ts';
import { CompetitionView } from '../competition-view.ts';
import { readFolder, type FolderContent } from '../reading.ts';
import { appealsToCome } from '../results/appeal-caveats.ts';
import type { Queries } from './queries.ts';
import { hashInputs, saveSummary } from './summary-file.ts';
import { summarize, type Summary } from './summary.ts';

/** The console's slow work. All but `read` use the latest reading that has ended, and the store as it is now. */
export interface SummaryWorker {
  read(): Promise<FolderContent>;
  /** The hash of all that a summary would be made from. */
  inputs(): Promise<Hash>;
  summarize(): Promise<Summary>;
  query(name: string, input: unknown): Promise<unknown>;
  close(): Promise<void>;
}

/** Works on the thread that calls it, with a connection of its own. */
export class InProcessSummaryWorker implements SummaryWorker {
  readonly #folder: string;
  readonly #store: Store;
  readonly #queries: Queries;
  #latest: { competitionView: CompetitionView; content: Hash } | null = null;
  #reading: Promise<unknown> = Promise.resolve();
  #nextReading: Promise<FolderContent> | null = null;

  constructor(folder: string, queries: Queries) {
    this.#folder = folder;
    this.#store = new Store(folder);
    this.#queries = queries;
  }

  /** Readings take turns, so that no file is copied twice. Calls that arrive during a reading share the next one. */
  read(): Promise<FolderContent> {
    this.#nextReading ??= this.#reading.then(async () => {
      this.#nextReading = null;
      const content = await readFolder(this.#folder, this.#store);
      const competitionView = new CompetitionView(this.#store, () => Promise.resolve(content));
      this.#latest = { competitionView, content: hashBytes(JSON.stringify(content)) };
      return content;
    });
    this.#reading = this.#nextReading.catch(() => undefined);
    return this.#nextReading;
  }

  async inputs(): Promise<Hash> {
    return hashInputs(this.#store, (await this.#latestNow()).content);
  }

  async summarize(): Promise<Summary> {
    const { connection } = this.#store;
    const revision = connection.revision();
    const { competitionView, content } = await this.#latestNow();
    const summary = await summarize(competitionView);
    // If the store has changed meanwhile, the summary may be older than the hash.
    const inputs = revision === connection.revision() ? hashInputs(this.#store, content) : null;
    saveSummary(this.#store, { summary, inputs: revision === connection.revision() ? inputs : null });
    return summary;
  }

  async query(name: string, input: unknown): Promise<unknown> {
    const query = this.#queries[name];
    if (query === undefined) throw new Error(`There is no query ${name}.`);
    return query(this.#requireLatest().competitionView, input as never);
  }

  close(): Promise<void> {
    this.#store.close();
    return Promise.resolve();
  }

  /** A summary that was saved before the end of appeals must not pass as current after it. */
  async #latestNow(): Promise<{ competitionView: CompetitionView; content: Hash }> {
    const { competitionView, content } = this.#requireLatest();
    const { rules } = await competitionView.roster();
    const toCome = appealsToCome(this.#store, rules);
    return { competitionView, content: toCome === null ? content : hashBytes(`${content} ${toCome.code}`) };
  }

  #requireLatest(): { competitionView: CompetitionView; content: Hash } {
    if (this.#latest === null) throw new Error('The folder has not been read.');
    return this.#latest;
  }
}
