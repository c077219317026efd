import { recordAccesses, type AccessRecord } from '../../folder/index.ts';
import type { Hash } from '../../lib/index.ts';
import { Store } from '../../store/index.ts';
import { CompetitionView } from '../competition-view.ts';
import { readFolder, type FolderContent } from '../reading.ts';
import { readFolderWithoutLargeLogs, type PreliminaryReading } from './preliminary-reading.ts';
import { QUERIES, type QueryResult, type QueryName, type QueryInput } from './queries.ts';
import { digestOfRest, saveAccesses, saveSummary, type SummaryInputs } from './summary-file.ts';
import { summarize, type Summary } from './summary.ts';

/** The console's slow work. Readings of the folder are numbered, since a later reading may end first. */
export interface SummaryWorker {
  readWithoutLargeLogs(reading: number): Promise<PreliminaryReading>;
  readInFull(reading: number): Promise<FolderContent>;
  /** Sums up the latest finished reading and the store as it is now. */
  summarize(): Promise<{ summary: Summary; isExact: boolean }>;
  /** Uses the latest exact reading. */
  query<Name extends QueryName>(name: Name, input: QueryInput<Name>): Promise<QueryResult<Name>>;
  close(): Promise<void>;
}

/** Works on the thread that calls it, with a connection of its own. */
export class InProcessSummaryWorker implements SummaryWorker {
  readonly #folder: string;
  readonly #store: Store;
  #latest: {
    reading: number;
    competitionView: CompetitionView;
    isExact: boolean;
    accessRecord: AccessRecord | null;
  } | null = null;
  #savedAccessDigest: Hash | null = null;
  #exact: { reading: number; competitionView: CompetitionView } | null = null;
  #copying: Promise<unknown> = Promise.resolve();

  constructor(folder: string) {
    this.#folder = folder;
    this.#store = new Store(folder);
  }

  async readWithoutLargeLogs(reading: number): Promise<PreliminaryReading> {
    const [read, accessRecord] = await recordAccesses(() =>
      readFolderWithoutLargeLogs(this.#folder, this.#store.blobs),
    );
    this.#adopt(reading, read.content, read.standIns.size === 0, accessRecord);
    return read;
  }

  async readInFull(reading: number): Promise<FolderContent> {
    // Readings take turns, so that a large log is copied only once.
    const read = this.#copying.then(() => readFolder(this.#folder, this.#store.blobs));
    this.#copying = read.catch(() => undefined);
    const content = await read;
    this.#adopt(reading, content, true, null);
    return content;
  }

  async summarize(): Promise<{ summary: Summary; isExact: boolean }> {
    if (this.#latest === null) throw new Error('The folder has not been read.');
    const { competitionView, isExact, accessRecord } = this.#latest;
    const revision = this.#store.connection.revision();
    const summary = await summarize(competitionView);
    if (isExact) saveSummary(this.#store, { summary, grounds: accessRecord && this.#inputsOf(accessRecord, revision) });
    return { summary, isExact };
  }

  async query<Name extends QueryName>(name: Name, input: QueryInput<Name>): Promise<QueryResult<Name>> {
    if (this.#exact === null) throw new Error('The folder has not been read.');
    return (await QUERIES[name](this.#exact.competitionView, input as never)) as QueryResult<Name>;
  }

  close(): Promise<void> {
    this.#store.close();
    return Promise.resolve();
  }

  /** Null if the store has changed since `revision`, because the summary may then be older than the digest. */
  #inputsOf(accessRecord: AccessRecord, revision: string): SummaryInputs | null {
    const hasChanged = (): boolean => revision !== this.#store.connection.revision();
    if (hasChanged()) return null;
    if (this.#savedAccessDigest !== accessRecord.digest) saveAccesses(this.#store, accessRecord);
    this.#savedAccessDigest = accessRecord.digest;
    const inputs = { folder: accessRecord.digest, rest: digestOfRest(this.#store) };
    return hasChanged() ? null : inputs;
  }

  #adopt(reading: number, content: FolderContent, isExact: boolean, accessRecord: AccessRecord | null): void {
    const competitionView = new CompetitionView(this.#store, () => Promise.resolve(content));
    if (reading >= (this.#latest?.reading ?? 0)) this.#latest = { reading, competitionView, isExact, accessRecord };
    if (isExact && reading >= (this.#exact?.reading ?? 0)) this.#exact = { reading, competitionView };
  }
}
