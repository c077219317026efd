import type { Selection } from '../../judge/index.ts';
import type { EngineLoad, RunProgress, RunSummary } from '../../model/index.ts';
import type { LiveCompetition } from '../live-competition.ts';
import { Run, type RunRequest } from './run.ts';

/** A competition's runs, one after another. */
export class Runs {
  lastSummary: RunSummary | null = null;
  private readonly competition: LiveCompetition;
  private readonly unfinished: Run[] = [];
  private last: Promise<unknown> = Promise.resolve();

  constructor(competition: LiveCompetition) {
    this.competition = competition;
  }

  /** Resolves when the run has ended, cancelled or not. Rejects with an `InputError` when it could not start. */
  start(request: RunRequest = {}): Promise<RunSummary> {
    const run = new Run(this.competition, request);
    this.unfinished.push(run);
    this.competition.tell('progress');
    const ended = this.last.then(async () => {
      try {
        this.lastSummary = await run.execute();
        return this.lastSummary;
      } finally {
        this.unfinished.shift();
        this.competition.tell('progress');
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
