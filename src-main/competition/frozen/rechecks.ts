import { standingEntries, type Attempt, type JournalEntry } from '../../model/index.ts';
import type { Reading } from '../reading.ts';

/** Makes a test for rechecks that ended after the last freeze or amendment, and that none of `rulings` names. */
export function isUnruledRecheck(
  journal: readonly JournalEntry[],
  rulings: readonly JournalEntry[],
): (attempt: Attempt) => boolean {
  const pinnedAt = standingEntries(journal).findLast(({ decision }) => 'pins' in decision)?.when;
  const ruled = new Set(rulings.flatMap(({ decision }) => (decision.kind === 'rejudge' ? decision.attempts : [])));
  return ({ id, purpose, finishedAt }) =>
    purpose === 'recheck' && pinnedAt !== undefined && finishedAt > pinnedAt && !ruled.has(id);
}

/**
 * After the freeze a recheck is like a staged rerun: it moves no verdict unless a standing journal entry names it.
 * In a final that protocol 1 froze, every recheck counts, as it did then.
 */
export function stagingRechecks({ frozen }: Reading, journal: readonly JournalEntry[], reruns: Attempt[]): Attempt[] {
  if (frozen?.pins.calibrations === undefined) return reruns;
  const isStaged = isUnruledRecheck(journal, standingEntries(journal));
  return reruns.map((attempt) => (isStaged(attempt) ? { ...attempt, purpose: 'staged' } : attempt));
}
