import { readAgentAt } from '../../agent/index.ts';
import type { Competition } from '../../competition/index.ts';
import { findChild, isFolder, isZip } from '../../folder/index.ts';
import { InputError, type Problem } from '../../lib/index.ts';
import type { Activity, RunnerKind, Submission, Verdict } from '../../model/index.ts';
import { verdictJudge } from '../../scoring/index.ts';
import { Activities } from '../../trial/index.ts';
import { dryRun, readPatchesToTry, type DryRun } from '../../workflows/dry-run/index.ts';
import { requireAttempt } from '../evidence/look-up.ts';
import { explain } from '../problems.ts';
import type { ConsoleSession } from '../session/session.ts';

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

const latest = new WeakMap<Competition, Tracked>();

/** A zip, or a folder with an agent's files or an entry's agent, is an agent. Anything else is diffs. */
export function isAgent(path: string): boolean {
  if (!isFolder(path)) return isZip(path);
  return ['agent.yaml', 'src', 'agent', 'agent-submission.zip'].some((name) => findChild(path, name) !== null);
}

function readDropped({ blobs }: Competition, path: string, cases: string[]): Promise<Submission> {
  return isAgent(path) ? readAgentAt(path, blobs) : readPatchesToTry(blobs, [path], cases);
}

/** Resolves once it has begun, and rejects if it could not begin. */
export async function beginDryRun(
  session: ConsoleSession,
  { path, cases, runner }: { path: string; cases: string[]; runner?: RunnerKind },
): Promise<void> {
  const competition = session.requireCompetition();
  const submission = await readDropped(competition, path, cases);
  if (latest.get(competition)?.running) throw new InputError('A dry run is under way.', 'Wait for it, or cancel it.');
  const controller = new AbortController();
  return new Promise((resolve, reject) => {
    const activities = new Activities(() => {
      latest.set(competition, tracked);
      resolve();
      session.changed();
    });
    const tracked: Tracked = {
      ...{ running: true, scores: [], warnings: [], problem: null },
      ...{ cases, settled: new Map(), activities, controller },
    };
    const work = dryRun(competition, {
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
    competition.untilClosed(controller, ended);
  });
}

export function cancelDryRun(competition: Competition): void {
  latest.get(competition)?.controller.abort();
}

/** The last dry run in this window. */
export async function viewDryRun(competition: Competition): Promise<DryRunView | null> {
  const tracked = latest.get(competition);
  if (tracked === undefined) return null;
  const judge = verdictJudge(await competition.snapshot());
  const { cases, settled, activities, controller, ...rest } = tracked;
  const doing = new Map(activities.list().map((activity) => [activity.case, activity]));
  const rows = cases.map((id) => {
    const attemptId = settled.get(id);
    const attempt = typeof attemptId === 'number' ? requireAttempt(competition, attemptId) : null;
    return {
      case: id,
      verdict: attempt && judge(attempt),
      isVoid: attemptId === null,
      activity: doing.get(id) ?? null,
    };
  });
  return { ...rest, rows };
}
