import { pairKey } from '../../judge/index.ts';
import { groupBy, hashValue, keyOf, plural } from '../../lib/index.ts';
import { isInterruption, type Attempt, type Caveat, type Rules, type Snapshot } from '../../model/index.ts';
import { standingRulings } from '../../scoring/index.ts';
import { isThisEvaluator } from '../frozen/drift.ts';
import type { Reading } from '../reading.ts';

/**
 * Makes a test for results that `rerun_share` has yet to judge twice. The sample is drawn by hash, so that nobody chooses
 * it. `reruns` are the other attempts that had the inputs and the environment of a result.
 */
export function findDueRechecks(
  { reproducibility: { rerun_share } }: Rules,
  reruns: readonly Attempt[],
): (result: Attempt) => boolean {
  const rechecks = reruns.filter(({ purpose, facts }) => purpose === 'recheck' && !isInterruption(facts.mishap?.kind));
  const rechecked = new Set(rechecks.map((recheck) => pairKey(recheck.team, recheck.case)));
  return ({ team, case: caseId, inputs, facts }) =>
    !isInterruption(facts.mishap?.kind) &&
    facts.patches.some(({ build }) => build !== null) &&
    !rechecked.has(pairKey(team, caseId)) &&
    parseInt(hashValue([team, inputs]).slice(0, 8), 16) / 2 ** 32 < rerun_share;
}

/** One caveat for each track and set. A final that another evaluator froze is left as it is by a run, so it has none. */
export function dueRecheckCaveats({ frozen }: Reading, snapshot: Snapshot, reruns: readonly Attempt[]): Caveat[] {
  const { rules, cases, results } = snapshot;
  if (rules.reproducibility.rerun_share === 0 || (frozen !== null && !isThisEvaluator(frozen.pins))) return [];
  const { voidCases, disqualified } = standingRulings(snapshot);
  const setOf = new Map(
    cases.filter(({ id, passesAsItStands }) => !passesAsItStands && !voidCases.has(id)).map(({ id, set }) => [id, set]),
  );
  const due = results
    .filter((result) => !result.stale && setOf.has(result.case) && !disqualified.has(result.team))
    .filter(findDueRechecks(rules, reruns));
  const groups = groupBy(due, (result) => keyOf(result.track, setOf.get(result.case) ?? ''));
  return [...groups.values()].map((group) => ({
    code: 'awaited-reruns',
    message: `The rules ask for a second run of ${plural(group.length, 'more result')}. The next run does that.`,
    track: group[0]?.track,
    // The case limits the caveat to its set.
    case: group[0]?.case,
  }));
}
