import type { Competition, RunRequest } from '../../competition/index.ts';
import { messageOf, plural } from '../../lib/index.ts';
import type { Snapshot } from '../../model/index.ts';
import type { Ledger } from '../ledger.ts';
import type { Retries } from '../retries.ts';
import type { WatchLog } from '../watch-log.ts';
import { listDueRuns, unknownSmokeCases, type DueRun } from './due-runs.ts';

const TITLES: Record<DueRun['kind'], string> = {
  smoke: 'the smoke test',
  final: 'its final version',
  earlier: 'an earlier version',
};

export type Engine = Pick<RunRequest, 'runner' | 'jobs' | 'allowUnenforcedNetwork'> & { signal: AbortSignal };

interface Parts {
  competition: Competition;
  ledger: Ledger;
  log: WatchLog;
  retries: Retries;
  engine: Engine;
}

/** Judges one version at a time, by ordinary runs. Between runs it holds no lock, so an organizer can run or freeze. */
export class Validator {
  private planned: { snapshot: Snapshot; due: DueRun[] } | null = null;
  private readonly parts: Parts;

  constructor(parts: Parts) {
    this.parts = parts;
  }

  /** False if nothing can be judged now. */
  async judgeNext(): Promise<boolean> {
    const { competition, ledger, log, retries, engine } = this.parts;
    if (engine.signal.aborted || competition.runs.progress() !== null) return false;
    const snapshot = await competition.snapshot();
    if (this.planned?.snapshot !== snapshot) {
      for (const trouble of unknownSmokeCases(snapshot)) log.trouble(trouble);
      this.planned = { snapshot, due: await listDueRuns(competition, snapshot, ledger) };
    }
    const run = retries.next(this.planned.due, ({ key }) => key);
    if (run === undefined) return false;
    await log.guard('Nothing was judged', () => this.judge(run));
    return true;
  }

  private async judge({ entry, kind, cases }: DueRun): Promise<void> {
    const { competition, log, engine } = this.parts;
    const { judged, faults } = await competition.runs.start({
      ...engine,
      // Without an engine, even the bundled competition must not fall back to running an upload on this machine.
      bringsCode: true,
      version: entry,
      cases,
      set: 'public',
      ...(kind !== 'final' && { purpose: 'validation' }),
      onBug: (error, pair) =>
        log.trouble(`${pair.team} on ${pair.case}: not judged, because of a bug: ${messageOf(error)}`),
    });
    for (const fault of faults) log.trouble(`Organizer fault on ${fault.case}: ${fault.message}`);
    if (judged > 0) log.tell('judged', `${entry.team}: judged ${plural(judged, 'case')} for ${TITLES[kind]}.`);
  }
}
