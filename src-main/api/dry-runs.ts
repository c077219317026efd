import { readAgentAt } from '../agent/pack.ts';
import { findChild, isFolder } from '../competition/names.ts';
import { isZip } from '../authoring/dropped.ts';
import type { Court } from '../court/court.ts';
import { dryRun, type DryRun } from '../court/dry-run.ts';
import { readPatchesToTry } from '../court/patches-to-try.ts';
import { Activities } from '../judge/activities.ts';
import { InputError, type Problem } from '../model/errors.ts';
import type { Activity } from '../model/progress.ts';
import type { Submission } from '../model/roster.ts';
import type { Verdict } from '../model/verdicts.ts';
import type { RunnerKind } from '../model/vocabulary.ts';
import { verdictJudge } from '../scoring/verdicts.ts';
import { requireAttempt } from './evidence/look-up.ts';
import { explain } from './problems.ts';
import type { ConsoleSession } from './session.ts';

export interface DryRunView extends Pick<DryRun, 'scores' | 'warnings'> {
  running: boolean;
  rows: { case: string; verdict: Verdict | null; isVoid: boolean; activity: Activity | null }[];
  problem: Problem | null;
}

interface Tracked extends Omit<DryRunView, 'rows'> {
  cases: string[];
  /** The attempt of each case that is settled; null for a void one. */
  settled: Map<string, number | null>;
  activities: Activities;
  controller: AbortController;
}

const latest = new WeakMap<Court, Tracked>();

/** A zip, or a folder with an agent's files or an entry's agent, is an agent. Anything else is diffs. */
export function isAgent(path: string): boolean {
  if (!isFolder(path)) return isZip(path);
  return ['agent.yaml', 'src', 'agent', 'agent-submission.zip'].some((name) => findChild(path, name) !== null);
}

function readDropped({ blobs }: Court, path: string, cases: string[]): Promise<Submission> {
  return isAgent(path) ? readAgentAt(path, blobs) : readPatchesToTry(blobs, [path], cases);
}

/** Resolves once it has begun, and rejects if it could not begin. */
export async function beginDryRun(
  session: ConsoleSession,
  { path, cases, runner }: { path: string; cases: string[]; runner?: RunnerKind },
): Promise<void> {
  const court = session.requireCourt();
  const submission = await readDropped(court, path, cases);
  if (latest.get(court)?.running) throw new InputError('A dry run is under way.', 'Wait for it, or cancel it.');
  const controller = new AbortController();
  return new Promise((resolve, reject) => {
    const activities = new Activities(() => {
      latest.set(court, tracked);
      resolve();
      session.changed();
    });
    const tracked: Tracked = {
      ...{ running: true, scores: [], warnings: [], problem: null },
      ...{ cases, settled: new Map(), activities, controller },
    };
    const work = dryRun(court, {
      ...{ submission, cases, runner, activities, signal: controller.signal },
      onSettled: (each) => tracked.settled.set(each.pair.case.id, each.how === 'void' ? null : each.attempt.id),
    });
    const ended = work
      .then(
        ({ scores, warnings }) => Object.assign(tracked, { scores, warnings }),
        (error: Error) => {
          tracked.problem = explain(error).problem;
          reject(error);
        },
      )
      .then(() => {
        tracked.running = false;
        resolve();
        session.changed();
      });
    court.untilClosed(controller, ended);
  });
}

export function cancelDryRun(court: Court): void {
  latest.get(court)?.controller.abort();
}

/** The last dry run in this window. */
export async function viewDryRun(court: Court): Promise<DryRunView | null> {
  const tracked = latest.get(court);
  if (tracked === undefined) return null;
  const judge = verdictJudge(await court.snapshot());
  const { cases, settled, activities, controller, ...rest } = tracked;
  const doing = new Map(activities.list().map((activity) => [activity.case, activity]));
  const rows = cases.map((id) => {
    const attemptId = settled.get(id);
    const attempt = typeof attemptId === 'number' ? requireAttempt(court, attemptId) : null;
    return {
      case: id,
      verdict: attempt && judge(attempt),
      isVoid: attemptId === null,
      activity: doing.get(id) ?? null,
    };
  });
  return { ...rest, rows };
}
