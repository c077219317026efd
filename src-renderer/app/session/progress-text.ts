import type { Activity, RunProgress } from '../../../src-main/model/index.ts';
import { formatCount, humanize } from '../../components/text/format.ts';

/** Rounded, because an estimate to the second would claim more than is known. */
export function describeTimeLeft(seconds: number | null): string {
  if (seconds === null) return 'estimating the time left';
  if (seconds < 50) return `about ${Math.max(1, Math.ceil(seconds / 10)) * 10} s left`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `about ${minutes} min left` : `about ${(minutes / 60).toFixed(1)} h left`;
}

export function describeProgress({ done, total, cancelled, secondsLeft }: RunProgress): string {
  return [
    `Judging: ${formatCount(done)} of ${formatCount(total)}`,
    ...(cancelled > 0 ? [`${formatCount(cancelled)} cancelled`] : []),
    describeTimeLeft(secondsLeft),
  ].join(', ');
}

export function describeActivity({ kind, case: caseId, team, stage, detail }: Activity): {
  subject: string;
  doing: string;
} {
  const steps = {
    image: 'Making the image',
    calibration: 'Trying the case and its reference',
    rebuttal: 'Rebuttal',
    attempt: humanize(stage ?? 'starting'),
  };
  return {
    subject: team === null ? caseId : `${team} · ${caseId}`,
    doing: detail === '' ? steps[kind] : `${steps[kind]}: ${detail}`,
  };
}
