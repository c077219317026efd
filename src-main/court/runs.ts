import type { Selection } from '../judge/pairs.ts';
import type { EngineLoad, RunProgress, RunSummary } from '../model/progress.ts';
import type { Court } from './court.ts';
import { Run, type RunRequest } from './run.ts';

/** A competition's runs, one after another. */
export class Runs {
  lastSummary: RunSummary | null = null;
  private readonly court: Court;
  private readonly unfinished: Run[] = [];
  private last: Promise<unknown> = Promise.resolve();

  constructor(court: Court) {
    this.court = court;
  }

  /** Resolves when the run has ended, cancelled or not. Rejects with an `InputError` when it could not start. */
  start(request: RunRequest = {}): Promise<RunSummary> {
    const run = new Run(this.court, request);
    this.unfinished.push(run);
    this.court.tell('progress');
    const ended = this.last.then(async () => {
      try {
        this.lastSummary = await run.execute();
        return this.lastSummary;
      } finally {
        this.unfinished.shift();
        this.court.tell('progress');
      }
    });
    this.last = ended.catch(() => undefined);
    return ended;
  }

  /** Null when nothing runs. */
  progress(): RunProgress | null {
    return this.unfinished[0]?.progress() ?? null;
  }

  load(): EngineLoad[] {
    return this.unfinished[0]?.load() ?? [];
  }

  /** Cancels some pairs, or with no selection every run. */
  cancel(selection?: Selection): void {
    for (const run of this.unfinished) run.cancel(selection);
  }

  async stop(): Promise<void> {
    this.cancel();
    await this.last;
  }
}
