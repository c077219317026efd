import { setTimeout as sleep } from 'node:timers/promises';
import type { Hash } from '../../lib/index.ts';
import { CompetitionView } from '../competition-view.ts';
import { Competition } from '../competition.ts';
import type { FolderContent } from '../reading.ts';
import { groundsHold, keptSummary, type Grounds } from './kept-summary.ts';
import type { Answer, Question, Subject } from './questions.ts';
import type { SummaryWorker } from './summary-worker.ts';
import type { Summary } from './summary.ts';
import { startSummaryWorker } from './worker-thread.ts';

// A screen waits this long for a summary that is usually quick. It does not wait at all for a slow one.
const PATIENCE_MS = 700;

/** The folder as far as it has been read: `draft` stands in for the court while large logs are being copied. */
type Stage = Promise<{ draft: CompetitionView | null }>;

export interface Glance {
  summary: Summary;
  /** It may be out of date, and a newer one is on its way. */
  checking: boolean;
}

/** A court for a console: the folder is read and the results are summed up off the thread of the window and the judge. */
export class SummaryCache {
  readonly competition: Competition;
  /** The large logs that were shown before they were stored. */
  readonly standIns = new Map<Hash, string>();
  readonly #summaryWorker: SummaryWorker;
  readonly #onNewer: () => void;
  #readings = 0;
  #isClosed = false;
  #stage: Stage = Promise.resolve({ draft: null });
  #last: (Glance & { stage: Stage | null; revision: string; tookMs: number }) | null;
  #working: Promise<unknown> = Promise.resolve();
  #queued: Promise<Glance> | null = null;

  /** `onNewer` is called when `glance` or `docket` would answer otherwise and the court has not said so. */
  constructor(folder: string, onNewer: () => void) {
    this.competition = Competition.open(folder, () => this.#read());
    this.#summaryWorker = startSummaryWorker(this.competition.folder);
    this.#onNewer = onNewer;
    const kept = keptSummary(this.competition.store);
    this.#last = kept && { summary: kept.summary, checking: true, stage: null, revision: '', tookMs: Infinity };
    // Whoever asks next is told why, if it cannot be read.
    this.competition.refresh().catch(() => undefined);
    if (kept?.grounds) void this.#confirm(kept.grounds);
  }

  /** At once, as a rule. */
  async glance(): Promise<Glance> {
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

  /** However long it takes. */
  async exactSummary(): Promise<Summary> {
    for (;;) {
      await this.competition.reading();
      const { summary, checking } = await this.#catchUp();
      if (!checking) return summary;
    }
  }

  /** Always up to date. */
  async ask<Name extends Question>(question: Name, subject: Subject<Name>): Promise<Answer<Name>> {
    await this.competition.reading();
    return this.#summaryWorker.answer(question, subject);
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
    // Together, since the court waits for a reading, which only the clerk can cut short.
    await Promise.all([this.competition.close(), this.#summaryWorker.close()]);
  }

  async #read(): Promise<FolderContent> {
    const reading = ++this.#readings;
    const hasty = this.#summaryWorker.readInHaste(reading);
    const stage: Stage = hasty.then(({ content, standIns }) => {
      for (const [id, path] of standIns) this.standIns.set(id, path);
      return {
        draft: standIns.size === 0 ? null : new CompetitionView(this.competition.store, () => Promise.resolve(content)),
      };
    });
    this.#stage = stage;
    // So that the screens say that they are being checked, if this takes long.
    const overdue = setTimeout(this.#onNewer, PATIENCE_MS).unref();
    const { draft } = await stage.finally(() => clearTimeout(overdue));
    if (draft === null) return (await hasty).content;
    const full = this.#summaryWorker.readInFull(reading);
    const done: Stage = full.then(() => ({ draft: null }));
    await done.catch(() => undefined);
    if (this.#stage === stage) this.#stage = done;
    this.#onNewer();
    return full;
  }

  /** The kept summary stands as checked if nothing that it was made from has changed, while the clerk reads on. */
  async #confirm(grounds: Grounds): Promise<void> {
    const [kept, stage, revision] = [this.#last, this.#stage, this.competition.store.connection.revision()];
    // It is made again all the same, and whoever is about to act on it waits for that.
    this.#catchUp().then(this.#onNewer, this.#onNewer);
    const isWanted = (): boolean => !this.#isClosed && this.#last === kept && this.#stage === stage;
    if (kept === null || !(await groundsHold(this.competition.store, grounds, isWanted)) || !isWanted()) return;
    this.#last = { ...kept, checking: false, stage, revision };
    this.#onNewer();
  }

  #isUpToDate(): boolean {
    return this.#last?.stage === this.#stage && this.#last.revision === this.competition.store.connection.revision();
  }

  /** A summary no older than this call. All who ask while one is being made share the next. */
  #catchUp(): Promise<Glance> {
    if (this.#queued !== null) return this.#queued;
    const made = this.#working.then(() => this.#summarize());
    this.#queued = made;
    this.#working = made.then(
      () => this.#rest(),
      () => (this.#last = null),
    );
    return made;
  }

  async #summarize(): Promise<Glance> {
    this.#queued = null;
    if (this.#last !== null && this.#isUpToDate()) return this.#last;
    const stage = this.#stage;
    await stage;
    const [revision, startedMs] = [this.competition.store.connection.revision(), performance.now()];
    const { summary, isExact } = await this.#summaryWorker.summarize();
    this.#last = { summary, checking: !isExact, stage, revision, tookMs: performance.now() - startedMs };
    return this.#last;
  }

  /** During a run there is always something new, and the builds need the processors more. */
  async #rest(): Promise<void> {
    const tookMs = this.#last?.tookMs ?? 0;
    if (tookMs >= PATIENCE_MS && this.competition.runs.progress() !== null)
      await sleep(2 * tookMs, null, { ref: false });
  }
}
