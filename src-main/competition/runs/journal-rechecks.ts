import { isDeepStrictEqual } from 'node:util';
import type { SnapshotResult } from '../../model/index.ts';
import { patchProgress, rejudgedResult, verdictJudge, withChangedVerdicts } from '../../scoring/index.ts';
import { isUnruledRecheck } from '../frozen/rechecks.ts';
import type { LiveCompetition } from '../live-competition.ts';
import { reviewerName } from '../reviewer.ts';

const stepsOf = (result: SnapshotResult): unknown => result.facts.patches.map((patch) => patchProgress(patch, []).step);

/** Under `take-worse`, journals each recheck that lowers a frozen verdict, unless its entry was undone before. */
export async function journalRechecks(competition: LiveCompetition): Promise<void> {
  const { frozen, roster } = await competition.reading();
  if (frozen === null || roster.rules.reproducibility.changed_verdict !== 'take-worse') return;
  const journal = competition.store.journal.all();
  const rechecks = competition.store.attempts.reruns().filter(isUnruledRecheck(journal, journal));
  if (rechecks.length === 0) return;
  const snapshot = await competition.snapshot();
  const judge = verdictJudge(snapshot);
  for (const [at, result] of withChangedVerdicts(snapshot, rechecks).results.entries()) {
    const [old, { team, case: caseId }] = [snapshot.results[at], result];
    if (old === undefined || isDeepStrictEqual(stepsOf(result), stepsOf(old))) continue;
    const attempts = rechecks.filter((each) => each.team === team && each.case === caseId).map(({ id }) => id);
    const results = [rejudgedResult(judge(old), judge(result))];
    competition.decide([{ kind: 'rejudge', attempts, ruling: 'apply', swaps: [], origin: 'recheck', results }], {
      who: reviewerName(),
      why: `A recheck of ${team} on ${caseId} ended worse, and the rules take the worse verdict.`,
    });
  }
}
