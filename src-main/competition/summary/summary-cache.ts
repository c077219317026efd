import { setTimeout as sleep } from 'node:timers/promises';
import { listLargeLogs, readRules } from '../../folder/index.ts';
import type { Hash } from '../../lib/index.ts';
import { Competition } from '../competition.ts';
import type { FolderContent } from '../reading.ts';
import type { Queries } from './queries.ts';
import { loadSummary } from './summary-file.ts';
import type { SummaryWorker } from './summary-worker.ts';
import type { Summary } from './summary.ts';
import { startSummaryWorker } from './worker-thread.ts';

// A screen waits this long for a summary that is usually quick. It does not wait at all for a slow one.
const PATIENCE_MS = 700;

export interface LatestSummary {
  summary: Summary;
  /** The summary may be out of date, and a newer one is being made. */
  checking: boolean;
}

/** The console's open competition. A worker reads the folder and sums up the results, so the window and the judge never wait. */
export class SummaryCache<Table extends Queries = Queries> {
  readonly competition: Competition;
  readonly #summaryWorker: SummaryWorker;
  readonly #onNewer: () => void;
  #reading: Promise<unknown> = Promise.resolve();
  #hasRead = false;
  #last: (LatestSummary & { reading: Promise<unknown> | null; revision: string; tookMs: number }) | null;
  #working: Promise<unknown> = Promise.resolve();
  #queued: Promise<LatestSummary> | null = null;

  /**
   * `onNewer` is called when `latest` has a new answer that no event of the competition announces.
   * `queries` must be the table that summary.worker.ts serves.
   */
  constructor(folder: string, onNewer: () => void, queries: Table) {
    this.competition = Competition.open(folder, () => this.#read());
    this.#summaryWorker = startSummaryWorker(this.competition.folder, queries);
    this.#onNewer = onNewer;
    const saved = loadSummary(this.competition.store);
    this.#last = saved && { summary: saved.summary, checking: true, reading: null, revision: '', tookMs: Infinity };
    // If the folder cannot be read, the next request gets the error.
    this.competition.refresh().catch(() => undefined);
    if (saved?.inputs) this.#working = this.#confirm(saved.inputs).catch(() => undefined);
  }

  /** For the window's title. It waits for a first summary, unless large logs would make that slow. */
  async heading(): Promise<Pick<Summary, 'name' | 'tracks'>> {
    if (this.#last === null && this.logsBeingStored().length > 0) return readRules(this.competition.folder);
    return (await this.latest()).summary;
  }

  /** The large failure logs, until the folder has been read once. They can be read where they lie meanwhile. */
  logsBeingStored(): { case: string; path: string }[] {
    return this.#hasRead ? [] : listLargeLogs(this.competition.folder);
  }

  /** The newest summary at hand. It waits at most `PATIENCE_MS`, unless there is no summary yet. */
  async latest(): Promise<LatestSummary> {
    const last = this.#last;
    if (last !== null && this.#isUpToDate()) return last;
    const newer = this.#catchUp();
    if (last === null) return newer;
    const inTime =
      last.tookMs < PATIENCE_MS ? await Promise.race([newer, sleep(PATIENCE_MS, null, { ref: false })]) : null;
    if (inTime !== null) return inTime;
    newer.then(this.#onNewer, this.#onNewer);
    return { summary: last.summary, checking: true };
  }

  /** A summary no older than this call, however long that takes. */
  async exactSummary(): Promise<Summary> {
    await this.competition.reading();
    return (await this.#catchUp()).summary;
  }

  /** Runs one of the queries on an up-to-date snapshot. */
  async query<Name extends keyof Table & string>(
    name: Name,
    input: Parameters<Table[Name]>[1],
  ): Promise<Awaited<ReturnType<Table[Name]>>> {
    await this.competition.reading();
    return (await this.#summaryWorker.query(name, input)) as Awaited<ReturnType<Table[Name]>>;
  }

  async close(): Promise<void> {
    // Closed together: the competition waits for a reading, and only closing the worker cuts that reading short.
    await Promise.all([this.competition.close(), this.#summaryWorker.close()]);
  }

  #read(): Promise<FolderContent> {
    // If this takes long, the screens must say that their figures are being checked.
    const overdue = setTimeout(this.#onNewer, PATIENCE_MS).unref();
    const reading = this.#summaryWorker.read().finally(() => {
      clearTimeout(overdue);
      this.#hasRead = true;
    });
    this.#reading = reading;
    return reading;
  }

  /** Marks the saved summary as checked if it was made from what the folder and the store hold now. */
  async #confirm(inputs: Hash): Promise<void> {
    const [saved, reading] = [this.#last, this.#reading];
    await reading;
    const revision = this.competition.store.connection.revision();
    if (saved === null || (await this.#summaryWorker.inputs()) !== inputs) return;
    this.#last = { ...saved, checking: false, reading, revision, tookMs: 0 };
    this.#onNewer();
  }

  #isUpToDate(): boolean {
    const { reading, revision } = this.#last ?? {};
    return reading === this.#reading && revision === this.competition.store.connection.revision();
  }

  /** A summary no older than this call. Calls that arrive while a summary is being made share the next one. */
  #catchUp(): Promise<LatestSummary> {
    if (this.#queued !== null) return this.#queued;
    const made = this.#working.then(() => this.#summarize());
    this.#queued = made;
    this.#working = made.then(
      () => this.#rest(),
      () => (this.#last = null),
    );
    return made;
  }

  async #summarize(): Promise<LatestSummary> {
    this.#queued = null;
    if (this.#last !== null && this.#isUpToDate()) return this.#last;
    const reading = this.#reading;
    await reading;
    const [revision, startedMs] = [this.competition.store.connection.revision(), performance.now()];
    const summary = await this.#summaryWorker.summarize();
    this.#last = { summary, checking: false, reading, revision, tookMs: performance.now() - startedMs };
    return this.#last;
  }

  /** Pauses after a slow summary during a run: results keep arriving, and the builds need the processors more. */
  async #rest(): Promise<void> {
    const tookMs = this.#last?.tookMs ?? 0;
    if (tookMs >= PATIENCE_MS && this.competition.runs.progress() !== null)
      await sleep(2 * tookMs, null, { ref: false });
  }
}
