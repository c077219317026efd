import { InputError } from '../lib/index.ts';
import { Activities } from '../trial/index.ts';

/** `cases` checks cases or generates tests, `pinning` freezes or amends, and `command` is a command's own work. */
export type JobKind = 'run' | 'dry-run' | 'cases' | 'rebuttal' | 'pinning' | 'import' | 'command' | 'watch';

/** The kinds of which only one job may run at a time, with what a second is told. */
const REFUSALS: Partial<Record<JobKind, [cause: string, cure: string]>> = {
  'dry-run': ['A dry run is under way.', 'Wait for it, or cancel it.'],
  import: ['An import is under way.', 'Wait for it, or stop it.'],
  rebuttal: ['Tests are already being checked or searched for.', 'Wait for that to end, or stop it.'],
};

export interface JobRequest {
  kind: JobKind;
  /** Set for work that ends when its time is used up, as the search for adversarial tests does. */
  budgetSeconds?: number;
  /** Called whenever one of the job's activities begins, moves on or ends. */
  onActivity?: () => void;
  /** Cancels this job alone. */
  signal?: AbortSignal;
}

export interface Job extends JobRequest {
  startedMs: number;
  signal: AbortSignal;
  activities: Activities;
}

/** Everything that is running on one competition. Closing the competition cancels each job and waits for it. */
export class Jobs {
  private readonly running = new Map<Job, AbortController>();
  private readonly endings = new Set<Promise<unknown>>();
  private isClosed = false;

  /** Calls `work` at once. The job has left `list` by the time that the promise settles. */
  async start<Result>(request: JobRequest, work: (job: Job) => Promise<Result>): Promise<Result> {
    const refusal = REFUSALS[request.kind];
    if (refusal !== undefined && this.list(request.kind).length > 0) throw new InputError(...refusal);
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    if (this.isClosed || request.signal?.aborted) abort();
    request.signal?.addEventListener('abort', abort);
    const activities = new Activities(request.onActivity);
    const job: Job = { ...request, startedMs: Date.now(), signal: controller.signal, activities };
    this.running.set(job, controller);
    const ending = (async () => work(job))();
    this.endings.add(ending);
    try {
      return await ending;
    } finally {
      request.signal?.removeEventListener('abort', abort);
      this.running.delete(job);
      this.endings.delete(ending);
    }
  }

  /** The oldest first. A cancelled job stays listed until it has cleaned up. */
  list(...kinds: JobKind[]): Job[] {
    return [...this.running.keys()].filter(({ kind }) => kinds.includes(kind));
  }

  cancel(...kinds: JobKind[]): void {
    for (const job of this.list(...kinds)) this.running.get(job)?.abort();
  }

  /** Resolves when no job can touch the store any more. A job that starts later is cancelled from its start. */
  async close(): Promise<void> {
    this.isClosed = true;
    for (const controller of this.running.values()) controller.abort();
    while (this.endings.size > 0) await Promise.allSettled(this.endings);
  }
}
