import { isCheckerFailure, isProvokable, scoringOf, type Track, type Verdict } from '../../model/index.ts';
import { compareFractions, divideFraction, fractionOf, sumFractions, ZERO, type Fraction } from '../fraction.ts';

/** A fault that a team can provoke never takes a case out, whatever the track says. */
export function countingOf(
  track: Track,
  { outcome, failure }: Pick<Verdict, 'outcome' | 'failure'>,
): Track['denominator']['no-fix'] {
  if (isProvokable(failure)) return 'count';
  return outcome === 'success' || outcome === 'judged' ? 'count' : track.denominator[outcome];
}

/** Whether the patches get labels and points. They keep them when the checker gave no answer on one of them. */
export function earnsByPatch(track: Track, { outcome, failure }: Pick<Verdict, 'outcome' | 'failure'>): boolean {
  return outcome === 'judged' || (isCheckerFailure(failure) && scoringOf(track).caseResult === 'labels');
}

function aggregate(track: Track, points: readonly Fraction[]): Fraction {
  switch (track.aggregate) {
    case 'mean':
      return divideFraction(sumFractions(points), points.length);
    case 'sum':
      return sumFractions(points);
    case 'best':
      return points.reduce((best, next) => (compareFractions(next, best) > 0 ? next : best));
    case 'first':
      return points[0] ?? ZERO;
  }
}

/** Exactly what one case earns; null when it does not count, or cannot be known without the private tests. */
export function casePoints(
  track: Track,
  verdict: Pick<Verdict, 'outcome' | 'failure' | 'patches' | 'void'>,
): Fraction | null {
  if (verdict.void || countingOf(track, verdict) !== 'count') return null;
  if (!earnsByPatch(track, verdict)) return verdict.outcome === 'success' ? fractionOf(1) : ZERO;
  const points = verdict.patches.filter((patch) => patch.counted).map((patch) => patch.points);
  return points.every((value) => value !== null) ? aggregate(track, points.map(fractionOf)) : null;
}

/** The rate or the sum of the cases' points. With no case evaluated there is no score. */
export function trackScore(track: Track, points: readonly Fraction[]): Fraction | null {
  if (points.length === 0) return null;
  const total = sumFractions(points);
  return scoringOf(track).score === 'rate' ? divideFraction(total, points.length) : total;
}
