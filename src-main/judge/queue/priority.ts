import type { Calibration } from '../../model/index.ts';

const QUICK_SECONDS = 30;

/**
 * Where a case's attempts stand in the queue; lower goes first. Quick cases keep their `place`, so that results appear
 * at once. The rest follow them, the longest first, so that a run does not end on one long job beside idle slots.
 */
export function priorityOf(
  { reference, asItStands }: Pick<Calibration, 'reference' | 'asItStands'>,
  place: number,
  caseCount: number,
): number {
  const { build, suites } = reference[0] ?? asItStands;
  const seconds = build.seconds + (suites.public?.seconds ?? 0) + (suites.private?.seconds ?? 0);
  return seconds < QUICK_SECONDS ? place : caseCount + 1 / seconds;
}
