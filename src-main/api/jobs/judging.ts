import { sumBy } from 'es-toolkit/math';
import { keyOf, plural } from '../../lib/index.ts';
import type { RunSummary } from '../../model/index.ts';
import { rerunResults, showError, type RerunRequest, type TeamView } from '../../workflows/triage/index.ts';
import type { ConsoleSession } from '../session/session.ts';
import type { RunBody } from './run-body.ts';

function describeRun({ judged, cancelled, adversarial, faults }: RunSummary): string {
  if (judged + cancelled + adversarial === 0 && faults.length === 0) return 'There was nothing left to judge.';
  const parts = [
    `Judged ${plural(judged, 'result')}`,
    ...(adversarial > 0 ? [`ran ${plural(adversarial, 'adversarial test')}`] : []),
    ...(cancelled > 0 ? [`${cancelled} cancelled`] : []),
    ...(faults.length > 0 ? [`${plural(faults.length, 'organizer fault')} left`] : []),
  ];
  return `${parts.join(', ')}.`;
}

function describeReruns(runs: readonly RunSummary[]): string {
  const [judged, cancelled] = [sumBy(runs, (run) => run.judged), sumBy(runs, (run) => run.cancelled)];
  if (judged === 0 && cancelled > 0) return 'The rerun was cancelled.';
  const done = runs.length > 1 ? `Finished ${plural(judged, 'rerun')}` : `Reran ${plural(judged, 'result')}`;
  const faulty = new Set(runs.flatMap((run) => run.faults.map((fault) => keyOf(fault.case, fault.reason))));
  const faults = faulty.size === 0 ? '' : `, ${plural(faulty.size, 'organizer fault')} left`;
  return `${done}${cancelled === 0 ? '' : `, ${cancelled} cancelled`}${faults}.`;
}

/**
 * Resolves once the work has begun or is queued behind another run, and rejects if it could not begin. No request waits
 * for the work after that, so its end goes to the pages and a later failure to `report`.
 */
function inBackground(
  session: ConsoleSession,
  work: (onStarted: () => void) => Promise<{ message: string; seconds: number }>,
  report: (error: unknown) => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    let onFailure: (error: unknown) => void = reject;
    const onStarted = (): void => {
      onFailure = report;
      resolve();
    };
    if (session.isRunning()) onStarted();
    work(onStarted).then(
      (ending) => {
        resolve();
        session.emit({ kind: 'finished', ...ending });
      },
      (error: unknown) => onFailure(error),
    );
  });
}

/** Resolves once the run has begun. */
export function beginRun(session: ConsoleSession, request: RunBody): Promise<void> {
  const { runs } = session.requireCompetition();
  const report = (error: unknown): void => session.report(error);
  return inBackground(
    session,
    async (onStarted) => {
      const summary = await runs.start({ ...request, onStarted, onBug: report });
      return { message: describeRun(summary), seconds: summary.seconds };
    },
    report,
  );
}

export function beginRerun(session: ConsoleSession, request: RerunRequest, teamView: TeamView): Promise<void> {
  const competition = session.requireCompetition();
  return inBackground(
    session,
    async (onStarted) => {
      const { runs } = await rerunResults(competition, { ...request, onStarted });
      session.changed();
      return { message: describeReruns(runs), seconds: runs.reduce((sum, run) => sum + run.seconds, 0) };
    },
    (error) => session.report(showError(error, teamView)),
  );
}

/** For `--run`, where nobody is there to confirm the host runner. */
export function judgeUnattended(session: ConsoleSession): void {
  beginRun(session, {}).catch((error: unknown) => session.report(error));
}
