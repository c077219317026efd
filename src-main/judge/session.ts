import { calibrateForJudging } from '../calibration/index.ts';
import { controlVersionOf } from '../folder/index.ts';
import type { OrganizerFault } from '../lib/index.ts';
import {
  isBroken,
  type Activity,
  type BrokenCase,
  type CaseVersion,
  type EngineLoad,
  type Failure,
  type Limits,
  type Rules,
  type Track,
} from '../model/index.ts';
import { changedRunner, type Runner } from '../sandbox/index.ts';
import type { Store } from '../store/index.ts';
import {
  Activities,
  asOrganizerFault,
  imageNeededBy,
  prepareCase,
  retrying,
  type CalibratedCase,
  type Context,
  type PreparedCase,
} from '../trial/index.ts';
import { needsOf } from './queue/needs.ts';
import { Queue, type QueuePosition } from './queue/queue.ts';
import { randomUUID } from 'node:crypto';

// Making an image is mostly waiting for a download, so it takes no sandbox's slot.
const IMAGES_AT_ONCE = 2;

export interface SessionOptions {
  store: Store;
  runner: Runner;
  rules: Rules;
  signal: AbortSignal;
  jobs?: number;
  activities?: Activities;
  /** Hears of a bug at once. It stops only its own pair, and is thrown when the others have ended. */
  onBug?: (error: unknown, subject: Pick<Activity, 'case' | 'team'>) => void;
}

interface SlotRequest extends Pick<QueuePosition, 'priority'> {
  signal?: AbortSignal;
  runsAgent?: boolean;
}

/** A stretch of work on one runner: a run, a check or a dry run. */
export class Session {
  readonly store: Store;
  readonly runner: Runner;
  readonly rules: Rules;
  readonly signal: AbortSignal;
  readonly activities: Activities;
  private readonly sandboxes: Queue;
  private readonly images = new Queue([{ name: 'images', slots: IMAGES_AT_ONCE }]);
  private readonly engineByCase = new Map<string, string>();
  private readonly limitsByCase = new Map<string, Limits>();
  private readonly onBug: SessionOptions['onBug'];
  /** An error that kept an attempt from being stored. Whatever is judged after such an error would be lost too. */
  private storeFault: OrganizerFault | null = null;

  constructor({ store, runner, rules, signal, jobs, activities, onBug }: SessionOptions) {
    this.store = store;
    this.runner = runner;
    this.rules = rules;
    this.signal = signal;
    this.onBug = onBug;
    this.activities = activities ?? new Activities();
    const engines = runner.engines.map((engine) => (jobs === undefined ? engine : { name: engine.name, slots: jobs }));
    this.sandboxes = new Queue(engines, rules.cadence.concurrent_cases);
  }

  load(): EngineLoad[] {
    return this.sandboxes.load();
  }

  /** Runs `work` in a slot of the engine that has the case's image, and shows it as an activity meanwhile. */
  inSlot<Result>(
    subject: Pick<Activity, 'kind' | 'case' | 'team'>,
    { priority, signal = this.signal, runsAgent = false }: SlotRequest,
    work: (context: Context) => Promise<Result>,
  ): Promise<Result> {
    const [engine, slot] = [this.engineByCase.get(subject.case), randomUUID()];
    const runner = changedRunner(this.runner, { open: (spec) => this.runner.open({ ...spec, slot }) });
    const limits = this.limitsByCase.get(subject.case);
    const needs = limits && needsOf(limits, runsAgent);
    return this.sandboxes.run({ priority, job: subject, engine, needs }, ({ alone, standBy }) =>
      this.showing(subject, signal, async (context) => {
        if (this.storeFault !== null) throw this.storeFault;
        context.activity.update({ engine: engine ?? null });
        try {
          return await work({
            ...context,
            runner,
            standBy,
            alone: (solo) => {
              context.activity.update({ detail: 'waiting to have the engine to itself' });
              return alone(() => {
                signal.throwIfAborted();
                context.activity.update({ detail: 'trying again, with the engine to itself' });
                return solo();
              });
            },
            isFollowed: () => this.sandboxes.next(engine)?.case === subject.case,
          });
        } catch (error) {
          if (subject.kind === 'attempt') this.noteUnstored(error, subject);
          throw error;
        }
      }),
    );
  }

  /** Gets a case's image, and its control's. */
  async prepare(subject: CaseVersion | BrokenCase, track: Track, priority: number = 0): Promise<PreparedCase> {
    const prepared = await this.prepareImage(subject, track, priority);
    this.engineByCase.set(subject.id, prepared.image.engine);
    this.limitsByCase.set(subject.id, prepared.limits);
    const version = controlVersionOf(prepared.version);
    if (version === null) return prepared;
    // A case is judged without its control, if need be.
    const control = await this.prepareImage(version, track, priority).catch((error: unknown): Failure => {
      const fault = asOrganizerFault(error);
      if (fault === null || this.signal.aborted) throw error;
      return { reason: fault.reason, message: fault.message };
    });
    return { ...prepared, control };
  }

  async calibrate(
    prepared: PreparedCase,
    { priority, official }: { priority: number; official: boolean },
  ): Promise<CalibratedCase> {
    return this.inSlot({ kind: 'calibration', case: prepared.version.id, team: null }, { priority }, (context) =>
      // The teams come next, though they are not in the queue yet.
      retrying(context, () => calibrateForJudging({ ...context, isFollowed: () => true }, prepared, official)),
    );
  }

  /** An image that the engine has already does not wait behind an image that is being made. */
  private async prepareImage(subject: CaseVersion | BrokenCase, track: Track, priority: number): Promise<PreparedCase> {
    const job = { kind: 'image', case: subject.id, team: null } as const;
    const work = (): Promise<PreparedCase> =>
      this.showing(job, this.signal, (context) => retrying(context, () => prepareCase(context, subject, track)));
    return (await this.hasImageFor(subject)) ? work() : this.images.run({ priority, job }, work);
  }

  /** An attempt records its faults as facts, so an error that it throws is a bug or a failure of the store. */
  private noteUnstored(error: unknown, subject: Pick<Activity, 'case' | 'team'>): void {
    const fault = asOrganizerFault(error);
    if (fault === null) this.onBug?.(error, subject);
    else this.storeFault ??= fault;
  }

  private async hasImageFor(subject: CaseVersion | BrokenCase): Promise<boolean> {
    try {
      return isBroken(subject) || (await this.runner.hasImage(imageNeededBy(this.store.blobs, subject)));
    } catch (error) {
      if (asOrganizerFault(error) === null) throw error;
      return false;
    }
  }

  private showing<Result>(
    subject: Pick<Activity, 'kind' | 'case' | 'team'>,
    signal: AbortSignal,
    work: (context: Context) => Promise<Result>,
  ): Promise<Result> {
    return this.activities.during(subject, (activity) =>
      work({ store: this.store, runner: this.runner, signal, activity }),
    );
  }
}
