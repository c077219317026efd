import { withFootprint, type Footprint } from '../../folder/index.ts';
import type { Hash } from '../../lib/index.ts';
import { Store } from '../../store/index.ts';
import { CompetitionView } from '../competition-view.ts';
import { readFolder, type FolderContent } from '../reading.ts';
import { digestOfRest, keepLooks, keepSummary, type Grounds } from './kept-summary.ts';
import { readFolderInHaste, type HastyReading } from './preliminary-reading.ts';
import { QUESTIONS, type Answer, type Question, type Subject } from './questions.ts';
import { summarize, type Summary } from './summary.ts';

/** The console's long work. Readings are numbered, since a later one may end first. */
export interface SummaryWorker {
  readInHaste(reading: number): Promise<HastyReading>;
  readInFull(reading: number): Promise<FolderContent>;
  /** Of the latest reading that has ended, and of the store as it is now. */
  summarize(): Promise<{ summary: Summary; isExact: boolean }>;
  /** From the latest exact reading. */
  answer<Name extends Question>(question: Name, subject: Subject<Name>): Promise<Answer<Name>>;
  close(): Promise<void>;
}

/** Works on the thread that calls it, with a connection of its own. */
export class InProcessSummaryWorker implements SummaryWorker {
  readonly #folder: string;
  readonly #store: Store;
  #latest: { reading: number; competitionView: CompetitionView; isExact: boolean; footprint: Footprint | null } | null =
    null;
  #keptLooks: Hash | null = null;
  #exact: { reading: number; competitionView: CompetitionView } | null = null;
  #copying: Promise<unknown> = Promise.resolve();

  constructor(folder: string) {
    this.#folder = folder;
    this.#store = new Store(folder);
  }

  async readInHaste(reading: number): Promise<HastyReading> {
    const [read, footprint] = await withFootprint(() => readFolderInHaste(this.#folder, this.#store.blobs));
    this.#adopt(reading, read.content, read.standIns.size === 0, footprint);
    return read;
  }

  async readInFull(reading: number): Promise<FolderContent> {
    // In turn, so that a log is copied once.
    const read = this.#copying.then(() => readFolder(this.#folder, this.#store.blobs));
    this.#copying = read.catch(() => undefined);
    const content = await read;
    this.#adopt(reading, content, true, null);
    return content;
  }

  async summarize(): Promise<{ summary: Summary; isExact: boolean }> {
    if (this.#latest === null) throw new Error('The folder has not been read.');
    const { competitionView, isExact, footprint } = this.#latest;
    const revision = this.#store.connection.revision();
    const summary = await summarize(competitionView);
    if (isExact) keepSummary(this.#store, { summary, grounds: footprint && this.#groundsOf(footprint, revision) });
    return { summary, isExact };
  }

  async answer<Name extends Question>(question: Name, subject: Subject<Name>): Promise<Answer<Name>> {
    if (this.#exact === null) throw new Error('The folder has not been read.');
    return (await QUESTIONS[question](this.#exact.competitionView, subject as never)) as Answer<Name>;
  }

  close(): Promise<void> {
    this.#store.close();
    return Promise.resolve();
  }

  /** Null if the store has changed since `revision`, when the summary may be of an earlier state than the digest. */
  #groundsOf(footprint: Footprint, revision: string): Grounds | null {
    const hasChanged = (): boolean => revision !== this.#store.connection.revision();
    if (hasChanged()) return null;
    if (this.#keptLooks !== footprint.digest) keepLooks(this.#store, footprint);
    this.#keptLooks = footprint.digest;
    const grounds = { folder: footprint.digest, rest: digestOfRest(this.#store) };
    return hasChanged() ? null : grounds;
  }

  #adopt(reading: number, content: FolderContent, isExact: boolean, footprint: Footprint | null): void {
    const competitionView = new CompetitionView(this.#store, () => Promise.resolve(content));
    if (reading >= (this.#latest?.reading ?? 0)) this.#latest = { reading, competitionView, isExact, footprint };
    if (isExact && reading >= (this.#exact?.reading ?? 0)) this.#exact = { reading, competitionView };
  }
}
