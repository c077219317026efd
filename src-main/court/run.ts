import { setMaxListeners } from 'node:events';
import { Activities } from '../judge/activities.ts';
import { asOrganizerFault } from '../judge/faults.ts';
import { judgePairs, type Settled } from '../judge/judge-pairs.ts';
import { sweepLiveLogs } from '../judge/log-writer.ts';
import { selects, type Pair, type Selection } from '../judge/pairs.ts';
import type { Session } from '../judge/session.ts';
import { describeProblem, InputError } from '../model/errors.ts';
import type { Purpose } from '../model/facts.ts';
import type { EngineLoad, RunProgress, RunSummary } from '../model/progress.ts';
import type { RunnerKind } from '../model/vocabulary.ts';
import { takeJudgeLock } from '../store/judge-lock.ts';
import { checkSelection } from './check-selection.ts';
import type { Court } from './court.ts';
import { THIS_EVALUATOR } from './drift.ts';
import { judgeMendingBlobs } from './mend-blobs.ts';
import { relabel } from './relabel.ts';
import { checkRerunLimit, pairsToRecheck } from './reruns.ts';
import { checkKeepsFrozenVerdicts, journalRerun } from './run-replacements.ts';
import { Tally } from './tally.ts';
import { withSession, type EngineOptions } from './with-session.ts';

export interface RunRequest
  extends Selection, Pick<EngineOptions, 'runner' | 'jobs' | 'allowUnenforcedNetwork' | 'onBug'> {
  /** Judges again what is already judged, without the cache. */
  rerun?: boolean;
  purpose?: Exclude<Purpose, 'dry-run'>;
  /** Called once the run holds the lock and the engine answers. */
  onStarted?: (runner: RunnerKind) => void;
  onSettled?: (settled: Settled) => void;
}

/** One run: judges whatever of its selection is not yet judged. */
export class Run {
  private readonly court: Court;
  private readonly request: RunRequest;
  private readonly whole = new AbortController();
  private readonly unsettled = new Map<Pair, AbortController>();
  private readonly settled: Settled[] = [];
  private readonly cancelled: ((pair: Pair) => boolean)[] = [];
  private readonly activities: Activities;
  private tally = new Tally();
  private session: Session | null = null;

  constructor(court: Court, request: RunRequest) {
    this.court = court;
    this.request = request;
    this.activities = new Activities(() => court.tell('progress'));
  }

  progress(): RunProgress {
    return this.tally.progress(this.activities.list());
  }

  load(): EngineLoad[] {
    return this.session?.load() ?? [];
  }

  cancel(selection?: Selection): void {
    if (selection === undefined) this.whole.abort();
    const isCancelled = selects(selection ?? {});
    this.cancelled.push(isCancelled);
    for (const [pair, controller] of this.unsettled) if (isCancelled(pair)) controller.abort();
  }

  async execute(): Promise<RunSummary> {
    this.tally = new Tally();
    if (this.whole.signal.aborted) return this.tally.summary();
    const release = takeJudgeLock(this.court.store.folder);
    try {
      await this.judge();
      return this.tally.summary();
    } finally {
      release();
    }
  }

  private async judge(): Promise<void> {
    const { court, request, tally } = this;
    checkSelection(await court.refresh(), request);
    const { roster, pairs: all, frozen } = await court.reading();
    if (frozen !== null && frozen.pins.evaluator.protocol !== THIS_EVALUATOR.protocol) {
      const cause = `The final was frozen with Patchcourt ${frozen.pins.evaluator.version}, and this version may judge differently.`;
      throw new InputError(cause, 'Use that version, or accept this one with `amend`.');
    }
    for (const drift of frozen?.drift ?? []) tally.addDrift(drift);
    const pairs = all.filter(selects(request));
    if (request.rerun) checkRerunLimit(court.store, roster.rules, pairs);
    tally.expect(pairs);
    for (const { id, track, problem } of roster.brokenCases) {
      const isSelected =
        (request.cases?.includes(id) ?? !request.pairs) &&
        (track === null || (request.tracks?.includes(track) ?? true));
      if (isSelected) tally.addFault(id, { reason: 'broken-case', message: describeProblem(problem) });
    }
    const options = {
      ...request,
      signal: this.whole.signal,
      activities: this.activities,
      onDrift: tally.addDrift.bind(tally),
    };
    await withSession(court, options, async (session) => {
      if (frozen !== null && (request.purpose ?? 'official') === 'official')
        checkKeepsFrozenVerdicts(court, frozen.pins, pairs, { rerun: !!request.rerun, runner: session.runner.kind });
      this.session = session;
      request.onStarted?.(session.runner.kind);
      sweepLiveLogs(court.store);
      court.blobs.sweepDrafts();
      await session.runner.sweep();
      if (!(await this.settleAll(session, pairs)) || session.signal.aborted) return;
      // A container that a killed judge had asked for may have appeared only after the first sweep.
      await session.runner.sweep().catch((error: unknown) => {
        if (asOrganizerFault(error) === null) throw error;
      });
      const afresh = request.rerun === true && request.purpose === undefined;
      await relabel(session, await court.snapshot(), { settled: this.settled, afresh, tally });
      if (request.purpose !== undefined || session.signal.aborted) return;
      const sample = pairsToRecheck(court.store, roster.rules, pairs);
      await judgePairs(session, {
        pairs: sample,
        purpose: 'recheck',
        rerun: true,
        onSettled: () => court.tell('results'),
      });
    });
  }

  /** False when the store failed, as on a full disk, which leaves the rest to the next run. */
  private async settleAll(session: Session, all: readonly Pair[]): Promise<boolean> {
    const { purpose = 'official', rerun = false } = this.request;
    const signalFor = (pair: Pair): AbortSignal => this.signalFor(pair);
    try {
      await judgeMendingBlobs(
        this.court,
        all,
        (pairs, onSettled) => judgePairs(session, { pairs, purpose, rerun, signalFor, onSettled }),
        (settled) => this.settle(settled),
      );
      return true;
    } catch (error) {
      const fault = asOrganizerFault(error);
      if (fault === null) throw error;
      const settled = new Set(this.settled.map(({ pair }) => pair));
      for (const pair of all) if (!settled.has(pair)) this.tally.addFault(pair.case.id, fault);
      return false;
    }
  }

  private signalFor(pair: Pair): AbortSignal {
    const controller = new AbortController();
    setMaxListeners(0, controller.signal);
    if (this.cancelled.some((isCancelled) => isCancelled(pair))) controller.abort();
    this.unsettled.set(pair, controller);
    return controller.signal;
  }

  private settle(settled: Settled): void {
    if (this.request.rerun && settled.how === 'judged' && settled.replaced !== null)
      journalRerun(this.court, settled.replaced, settled.attempt);
    this.unsettled.delete(settled.pair);
    this.settled.push(settled);
    this.tally.add(settled);
    this.request.onSettled?.(settled);
    this.court.tell(settled.how === 'judged' ? 'results' : 'progress');
  }
}
