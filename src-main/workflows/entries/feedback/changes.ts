import { isInterruption, type Verdict } from '../../../model/index.ts';
import type { VersionResult } from '../validation/version-results.ts';
import type { CaseChange } from './types.ts';

function summaryOf({ outcome, patches }: Verdict): string {
  return outcome === 'judged' ? patches.map(({ label }) => label ?? 'judged').join(', ') : outcome;
}

function verdictOf(result: VersionResult | undefined): Verdict | null {
  const verdict = result?.cell?.verdict;
  return verdict === undefined || verdict.void || isInterruption(verdict.outcome) ? null : verdict;
}

/** The cases on which two versions were both judged, and ended otherwise. What got worse comes first. */
export function changesBetween(earlier: readonly VersionResult[], later: readonly VersionResult[]): CaseChange[] {
  const byCase = new Map(earlier.map((result) => [result.pair.case.id, result]));
  const changes = later.flatMap((result): CaseChange[] => {
    const [before, now] = [verdictOf(byCase.get(result.pair.case.id)), verdictOf(result)];
    if (before === null || now === null || summaryOf(before) === summaryOf(now)) return [];
    const gain = (now.points ?? 0) - (before.points ?? 0);
    const direction = gain > 0 ? 'better' : gain < 0 ? 'worse' : 'same';
    return [{ case: now.case, before: summaryOf(before), now: summaryOf(now), direction }];
  });
  // A version with no patch for a track has left that track, which a team must not overlook.
  const entered = new Set(later.map(({ pair }) => pair.case.id));
  for (const before of earlier.map(verdictOf)) {
    if (before?.solved === true && !entered.has(before.case))
      changes.push({ case: before.case, before: summaryOf(before), now: 'track not entered', direction: 'worse' });
  }
  return changes.toSorted((a, b) => Number(b.direction === 'worse') - Number(a.direction === 'worse'));
}
