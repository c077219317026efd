import type { Competition, Job } from '../../competition/index.ts';
import { requireAttempt } from '../../competition/index.ts';
import type { Problem } from '../../lib/index.ts';
import type { Activity, RunnerKind, Verdict } from '../../model/index.ts';
import type { Activities } from '../../trial/index.ts';
import { dryRun, readEntryToTry, type DryRun } from '../../workflows/dry-run/index.ts';
import { explain } from '../problems.ts';
import type { ConsoleCache } from '../session/queries.ts';
import type { ConsoleSession } from '../session/session.ts';

export interface DryRunView extends Pick<DryRun, 'scores' | 'warnings'> {
  running: boolean;
  rows: { case: string; verdict: Verdict | null; isVoid: boolean; activity: Activity | null }[];
  problem: Problem | null;
}

/** What the page shows of a dry run, which is kept after its job has ended. */
interface DryRunState extends Omit<DryRunView, 'rows'> {
  cases: string[];
  /** The attempt of each case that is settled; null for a void one. */
  settled: Map<string, number | null>;
  activities: Activities;
}

const latest = new WeakMap<Competition, DryRunState>();

/** Resolves once it has begun, and rejects if it could not begin. */
export async function beginDryRun(
  session: ConsoleSession,
  { path, cases, runner }: { path: string; cases: string[]; runner?: RunnerKind },
): Promise<void> {
  const competition = session.requireCompetition();
  const tried = await readEntryToTry(competition, { paths: [path], cases });
  return new Promise((resolve, reject) => {
    let state: DryRunState | undefined;
    // The page keeps the last dry run until this one has really begun, which its first activity shows.
    const onActivity = (): void => {
      if (state !== undefined) latest.set(competition, state);
      resolve();
      session.changed();
    };
    const work = async ({ activities, signal }: Job): Promise<void> => {
      const settled: DryRunState['settled'] = new Map();
      const own: DryRunState = { running: true, scores: [], warnings: [], problem: null, cases, settled, activities };
      state = own;
      try {
        const { scores, warnings } = await dryRun(competition, {
          ...{ ...tried, cases, runner, activities, signal },
          onSettled: (each) => settled.set(each.pair.case.id, each.how === 'void' ? null : each.attempt.id),
        });
        Object.assign(own, { scores, warnings });
      } catch (error) {
        own.problem = explain(error).problem;
        throw error;
      } finally {
        own.running = false;
        session.changed();
      }
    };
    competition.jobs.start({ kind: 'dry-run', onActivity }, work).then(resolve, reject);
  });
}

/** The last dry run in this window. */
export async function viewDryRun(cache: ConsoleCache): Promise<DryRunView | null> {
  const { competition } = cache;
  const state = latest.get(competition);
  if (state === undefined) return null;
  const { cases, settled, activities, ...rest } = state;
  const doing = new Map(activities.list().map((activity) => [activity.case, activity]));
  const ids = cases.map((id) => settled.get(id));
  const attempts = ids.map((id) => (typeof id === 'number' ? requireAttempt(competition, id) : null));
  const verdicts = await cache.query('verdictsOn', attempts);
  const rows = cases.map((id, at) => ({
    case: id,
    verdict: verdicts[at] ?? null,
    isVoid: ids[at] === null,
    activity: doing.get(id) ?? null,
  }));
  return { ...rest, rows };
}
