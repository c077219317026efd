import { plural } from '../../lib/index.ts';
import type { RunSummary } from '../../model/index.ts';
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

/** Resolves once the run has begun or is queued behind another, and rejects if it could not begin. */
export function beginRun(session: ConsoleSession, request: RunBody): Promise<void> {
  const competition = session.requireCompetition();
  return new Promise((resolve, reject) => {
    let onFailure: (error: unknown) => void = reject;
    const begun = (): void => {
      onFailure = (error) => session.report(error);
      resolve();
    };
    if (session.isRunning()) begun();
    competition.runs.start({ ...request, onStarted: begun, onBug: (error) => session.report(error) }).then(
      (summary) => {
        begun();
        session.emit({ kind: 'finished', message: describeRun(summary), seconds: summary.seconds });
      },
      (error: unknown) => onFailure(error),
    );
  });
}

/** For `--run`, where nobody is there to confirm the host runner. */
export function judgeUnattended(session: ConsoleSession): void {
  beginRun(session, {}).catch((error: unknown) => session.report(error));
}
