import { type Jobs } from '../jobs.ts';
import type { Selection } from '../../judge/index.ts';
import type { EngineLoad, RunProgress, RunSummary } from '../../model/index.ts';
import type { LiveCompetition } from '../live-competition.ts';
import { afterCheck } from '../reviewer.ts';
import { Run, type RunRequest } from './run.ts';

/** The queue of runs. Each run is a job, and begins to judge when the run before it has ended. */
export class Runs {
  lastSummary: RunSummary | null = null;
  private readonly competition: LiveCompetition;
  private readonly jobs: Jobs;
  private readonly unfinished: Run[] = [];
  private last: Promise<unknown> = Promise.resolve();

  constructor(competition: LiveCompetition, jobs: Jobs) {
    this.competition = competition;
    this.jobs = jobs;
  }

  /** Resolves when the run has ended, cancelled or not. Rejects with an `InputError` when it could not start. */
  async start(request: RunRequest = {}): Promise<RunSummary> {
    const onActivity = (): void => this.competition.tell('progress');
    return afterCheck(
      (reviewer) => reviewer.checkRun?.(request),
      () =>
        this.jobs.start({ kind: 'run', onActivity, signal: request.signal }, (job) =>
          this.enqueue(new Run(this.competition, request, job)),
        ),
    );
  }

  private enqueue(run: Run): Promise<RunSummary> {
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
    if (selection === undefined) this.jobs.cancel('run');
    else for (const run of this.unfinished) run.cancelPairs(selection);
  }
}
