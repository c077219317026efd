import { setTimeout as sleep } from 'node:timers/promises';
import type { Hash } from '../../lib/index.ts';
import { CompetitionView } from '../competition-view.ts';
import { Competition } from '../competition.ts';
import type { FolderContent } from '../reading.ts';
import type { QueryResult, QueryName, QueryInput } from './queries.ts';
import { inputsAreUnchanged, loadSummary, type SummaryInputs } from './summary-file.ts';
import type { SummaryWorker } from './summary-worker.ts';
import type { Summary } from './summary.ts';
import { startSummaryWorker } from './worker-thread.ts';

// A screen waits this long for a summary that is usually quick. It does not wait at all for a slow one.
const PATIENCE_MS = 700;

/** The folder as far as it has been read: `draft` stands in for the competition while large logs are being copied. */
type Stage = Promise<{ draft: CompetitionView | null }>;

export interface LatestSummary {
  summary: Summary;
  /** The summary may be out of date, and a newer one is being made. */
  checking: boolean;
}

/** The console's open competition. A worker reads the folder and sums up the results, so the window and the judge never wait. */
export class SummaryCache {
  readonly competition: Competition;
  /** The large logs that were shown before they were stored. */
  readonly standIns = new Map<Hash, string>();
  readonly #summaryWorker: SummaryWorker;
  readonly #onNewer: () => void;
  #readings = 0;
  #isClosed = false;
  #stage: Stage = Promise.resolve({ draft: null });
  #last: (LatestSummary & { stage: Stage | null; revision: string; tookMs: number }) | null;
  #working: Promise<unknown> = Promise.resolve();
  #queued: Promise<LatestSummary> | null = null;

  /** `onNewer` is called when `latest` or `competitionView` has a new answer that no event of the competition announces. */
  constructor(folder: string, onNewer: () => void) {
    this.competition = Competition.open(folder, () => this.#read());
    this.#summaryWorker = startSummaryWorker(this.competition.folder);
    this.#onNewer = onNewer;
    const saved = loadSummary(this.competition.store);
    this.#last = saved && { summary: saved.summary, checking: true, stage: null, revision: '', tookMs: Infinity };
    // If the folder cannot be read, the next request gets the error.
    this.competition.refresh().catch(() => undefined);
    if (saved?.grounds) void this.#confirm(saved.grounds);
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

  /** An up-to-date summary, however long that takes. */
  async exactSummary(): Promise<Summary> {
    for (;;) {
      await this.competition.reading();
      const { summary, checking } = await this.#catchUp();
      if (!checking) return summary;
    }
  }

  /** Runs one of `QUERIES` on an up-to-date snapshot. */
  async query<Name extends QueryName>(name: Name, input: QueryInput<Name>): Promise<QueryResult<Name>> {
    await this.competition.reading();
    return this.#summaryWorker.query(name, input);
  }

  /** No older than this call, though large logs may not be stored yet. */
  async tallies(): Promise<Summary['tallies']> {
    return (await this.#catchUp()).summary.tallies;
  }

  /** For looking at cases without waiting for their logs to be copied. */
  async competitionView(): Promise<CompetitionView> {
    return (await this.#stage).draft ?? this.competition;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    // Closed together: the competition waits for a reading, and only closing the worker cuts that reading short.
    await Promise.all([this.competition.close(), this.#summaryWorker.close()]);
  }

  async #read(): Promise<FolderContent> {
    const reading = ++this.#readings;
    const preliminary = this.#summaryWorker.readWithoutLargeLogs(reading);
    const stage: Stage = preliminary.then(({ content, standIns }) => {
      for (const [id, path] of standIns) this.standIns.set(id, path);
      return {
        draft: standIns.size === 0 ? null : new CompetitionView(this.competition.store, () => Promise.resolve(content)),
      };
    });
    this.#stage = stage;
    // If this takes long, the screens must say that their figures are being checked.
    const overdue = setTimeout(this.#onNewer, PATIENCE_MS).unref();
    const { draft } = await stage.finally(() => clearTimeout(overdue));
    if (draft === null) return (await preliminary).content;
    const full = this.#summaryWorker.readInFull(reading);
    const done: Stage = full.then(() => ({ draft: null }));
    await done.catch(() => undefined);
    if (this.#stage === stage) this.#stage = done;
    this.#onNewer();
    return full;
  }

  /** Marks the saved summary as checked if its inputs are unchanged, without waiting for the worker to read the folder. */
  async #confirm(inputs: SummaryInputs): Promise<void> {
    const [saved, stage, revision] = [this.#last, this.#stage, this.competition.store.connection.revision()];
    // A new summary is made in any case, and `exactSummary` waits for it.
    this.#catchUp().then(this.#onNewer, this.#onNewer);
    const isWanted = (): boolean => !this.#isClosed && this.#last === saved && this.#stage === stage;
    if (saved === null || !(await inputsAreUnchanged(this.competition.store, inputs, isWanted)) || !isWanted()) return;
    this.#last = { ...saved, checking: false, stage, revision };
    this.#onNewer();
  }

  #isUpToDate(): boolean {
    return this.#last?.stage === this.#stage && this.#last.revision === this.competition.store.connection.revision();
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
    const stage = this.#stage;
    await stage;
    const [revision, startedMs] = [this.competition.store.connection.revision(), performance.now()];
    const { summary, isExact } = await this.#summaryWorker.summarize();
    this.#last = { summary, checking: !isExact, stage, revision, tookMs: performance.now() - startedMs };
    return this.#last;
  }

  /** Pauses after a slow summary during a run: results keep arriving, and the builds need the processors more. */
  async #rest(): Promise<void> {
    const tookMs = this.#last?.tookMs ?? 0;
    if (tookMs >= PATIENCE_MS && this.competition.runs.progress() !== null)
      await sleep(2 * tookMs, null, { ref: false });
  }
}
