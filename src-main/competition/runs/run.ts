import { tracksOfCases } from '../../folder/index.ts';
import {
  judgePairs,
  listPairs,
  selects,
  type Pair,
  type Selection,
  type Session,
  type Settled,
} from '../../judge/index.ts';
import { describeProblem } from '../../lib/index.ts';
import type { EngineLoad, EntryVersion, Purpose, RunnerKind, RunProgress, RunSummary } from '../../model/index.ts';
import { standingRulings } from '../../scoring/index.ts';
import { takeJudgeLock } from '../../store/index.ts';
import { asOrganizerFault, sweepLiveLogs } from '../../trial/index.ts';
import { checkSelection } from '../check-selection.ts';
import type { EngineOptions } from '../engine/engine-options.ts';
import { withSession } from '../engine/with-session.ts';
import { isThisEvaluator } from '../frozen/drift.ts';
import type { Job } from '../jobs.ts';
import type { LiveCompetition } from '../live-competition.ts';
import type { Reading } from '../reading.ts';
import { journalRechecks } from './journal-rechecks.ts';
import { judgeMendingBlobs } from './mend-blobs.ts';
import { leaveAsFrozen } from './other-evaluator.ts';
import { relabel } from './relabel.ts';
import { checkRerunLimit, pairsToRecheck } from './reruns.ts';
import { checkKeepsFrozenVerdicts, replacementJournal } from './run-replacements.ts';
import { RunTally } from './tally.ts';
import { setMaxListeners } from 'node:events';

export interface RunRequest
  extends
    Selection,
    Pick<EngineOptions, 'runner' | 'jobs' | 'allowUnenforcedNetwork' | 'onBug' | 'signal' | 'bringsCode'> {
  /** Judges again what is already judged, without the cache. */
  rerun?: boolean;
  /** The caller has only just read the folder, so the run does not read it again. */
  isFolderRead?: boolean;
  purpose?: Exclude<Purpose, 'dry-run'>;
  /** Judges this version alone. Unless the purpose is `validation`, it must still be its team's final version. */
  version?: EntryVersion;
  /** Called once the run holds the lock and the engine answers. */
  onStarted?: (runner: RunnerKind) => void;
  onSettled?: (settled: Settled) => void;
}

async function pairsOf(reading: Reading, { version, purpose }: RunRequest): Promise<Pair[]> {
  if (version !== undefined && purpose === 'validation') return listPairs({ ...reading.roster, entries: [version] });
  const pairs = await reading.pairsInTurns();
  return version === undefined ? pairs : pairs.filter(({ entry }) => entry.hash === version.hash);
}

/** One run: judges whatever of its selection is not yet judged. */
export class Run {
  private readonly competition: LiveCompetition;
  private readonly request: RunRequest;
  private readonly job: Job;
  private readonly unsettled = new Map<Pair, AbortController>();
  private readonly settled: Settled[] = [];
  private readonly cancelled: ((pair: Pair) => boolean)[] = [];
  private tally = new RunTally();
  private session: Session | null = null;

  constructor(competition: LiveCompetition, request: RunRequest, job: Job) {
    this.competition = competition;
    this.request = request;
    this.job = job;
    job.signal.addEventListener('abort', () => this.cancelPairs({}));
  }

  progress(): RunProgress {
    return this.tally.progress(this.job.activities.list());
  }

  load(): EngineLoad[] {
    return this.session?.load() ?? [];
  }

  cancelPairs(selection: Selection): void {
    const isCancelled = selects(selection);
    this.cancelled.push(isCancelled);
    for (const [pair, controller] of this.unsettled) if (isCancelled(pair)) controller.abort();
  }

  async execute(): Promise<RunSummary> {
    this.tally = new RunTally();
    if (this.job.signal.aborted) return this.tally.summary();
    const release = takeJudgeLock(this.competition.store.folder);
    try {
      await this.judge();
      return this.tally.summary();
    } finally {
      release();
    }
  }

  private async judge(): Promise<void> {
    const { competition, request, tally } = this;
    checkSelection(await (request.isFolderRead ? competition.roster() : competition.refresh()), request);
    const reading = await competition.reading();
    const { roster, frozen } = reading;
    for (const drift of frozen?.drift ?? []) tally.addDrift(drift);
    const pairs = (await pairsOf(reading, request)).filter(selects(request));
    if (request.rerun) checkRerunLimit(competition.store, roster.rules, pairs);
    tally.expect(pairs);
    tally.excuse(standingRulings({ journal: competition.store.journal.all(), cases: [] }).voidCases.keys());
    if (frozen !== null && !isThisEvaluator(frozen.pins))
      return leaveAsFrozen(competition, frozen.pins, { pairs, rerun: request.rerun === true, tally });
    for (const { id, track, problem } of roster.brokenCases) {
      const isSelected =
        (request.cases?.includes(id) ?? !request.pairs) &&
        (track === null || (request.tracks?.includes(track) ?? true));
      if (isSelected) tally.addFault(id, { reason: 'broken-case', message: describeProblem(problem) });
    }
    const options = {
      ...request,
      signal: this.job.signal,
      activities: this.job.activities,
      onDrift: tally.addDrift.bind(tally),
    };
    await withSession(competition, options, async (session) => {
      if (frozen !== null)
        checkKeepsFrozenVerdicts(competition, frozen.pins, pairs, {
          rerun: request.rerun === true && (request.purpose ?? 'official') === 'official',
          runner: session.runner.kind,
        });
      this.session = session;
      request.onStarted?.(session.runner.kind);
      sweepLiveLogs(competition.store);
      competition.blobs.sweepDrafts();
      await session.runner.sweep();
      if (!(await this.settleAll(session, pairs)) || session.signal.aborted) return;
      // A container that a killed judge had asked for may have appeared only after the first sweep.
      await session.runner.sweep().catch((error: unknown) => {
        if (asOrganizerFault(error) === null) throw error;
      });
      const rerun = request.rerun === true && request.purpose === undefined;
      const cases = [...tracksOfCases(await competition.roster())].map(([id, track]) => ({ id, track }));
      await relabel(
        session,
        { journal: competition.store.journal.all(), cases },
        { settled: this.settled, rerun, tally },
      );
      if (request.purpose !== undefined || session.signal.aborted) return;
      const sample = await pairsToRecheck(competition.store, roster.rules, pairs);
      await judgePairs(session, {
        pairs: sample,
        purpose: 'recheck',
        rerun: true,
        onSettled: () => competition.tell('results'),
      });
      await journalRechecks(competition);
    });
  }

  /** False when the store failed, as on a full disk, which leaves the rest to the next run. */
  private async settleAll(session: Session, all: readonly Pair[]): Promise<boolean> {
    const { purpose = 'official', rerun = false } = this.request;
    const journal = rerun && purpose === 'official' ? await replacementJournal(this.competition) : null;
    const signalFor = (pair: Pair): AbortSignal => this.signalFor(pair);
    try {
      await judgeMendingBlobs(
        this.competition,
        all,
        (pairs, onSettled) => judgePairs(session, { pairs, purpose, rerun, signalFor, onSettled }),
        (settled) => {
          journal?.(settled);
          this.settle(settled);
        },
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
    this.unsettled.delete(settled.pair);
    this.settled.push(settled);
    this.tally.add(settled);
    this.request.onSettled?.(settled);
    this.competition.tell(settled.how === 'judged' ? 'results' : 'progress');
  }
}
