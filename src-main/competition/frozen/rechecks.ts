import { isDeepStrictEqual } from 'node:util';
import { standingEntries, type Attempt, type JournalEntry, type SnapshotResult } from '../../model/index.ts';
import { patchProgress, withChangedVerdicts } from '../../scoring/index.ts';
import type { LiveCompetition } from '../live-competition.ts';
import type { Reading } from '../reading.ts';
import { reviewerName } from '../reviewer.ts';

/** Tells the rechecks that ended after the last freeze or amendment, and that none of `rulings` names. */
function isUnruledRecheck(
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

const stepsOf = (result?: SnapshotResult): unknown =>
  result?.facts.patches.map((patch) => patchProgress(patch, []).step);

/** Under `take-worse`, journals each recheck that lowers a frozen verdict. One whose entry was undone is left out. */
export async function journalRechecks(competition: LiveCompetition): Promise<void> {
  const { frozen, roster } = await competition.reading();
  if (frozen === null || roster.rules.reproducibility.changed_verdict !== 'take-worse') return;
  const snapshot = await competition.snapshot();
  const rechecks = competition.store.attempts.reruns().filter(isUnruledRecheck(snapshot.journal, snapshot.journal));
  if (rechecks.length === 0) return;
  const lowered = withChangedVerdicts(snapshot, rechecks).results.filter(
    (result, at) => !isDeepStrictEqual(stepsOf(result), stepsOf(snapshot.results[at])),
  );
  for (const { team, case: caseId } of lowered) {
    const attempts = rechecks.filter((each) => each.team === team && each.case === caseId).map(({ id }) => id);
    competition.decide([{ kind: 'rejudge', attempts, ruling: 'apply', swaps: [] }], {
      who: reviewerName(),
      why: `A recheck of ${team} on ${caseId} ended worse, and the rules take the worse verdict.`,
    });
  }
}
