import { plural } from '../../../lib/index.ts';
import type { DecisionOf, RejudgedResult } from '../../../model/index.ts';
import { showTeams, type TeamView } from '../blind.ts';

const MOST_RESULTS_LISTED = 100;

export function describeRejudge({ ruling, origin, attempts, swaps }: DecisionOf<'rejudge'>): string {
  if (origin === 'run') return 'Replaced a verdict by running again';
  if (origin === 'recheck') return 'Took the worse verdict of a recheck';
  if (ruling === 'discard') return `Discarded ${plural(attempts.length, 'staged rerun')}`;
  return `Applied ${plural(swaps.length, 'staged rerun')}`;
}

function fateOf({ old, rerun }: RejudgedResult, ruling: DecisionOf<'rejudge'>['ruling']): string {
  if (rerun === null) return `${old} stays, since the rerun was interrupted`;
  if (rerun === old) return `${old}, as before`;
  return ruling === 'apply' ? `${old} became ${rerun}` : `${old} stays, though the rerun gave ${rerun}`;
}

/** A line for each result, old and new. The results whose rerun differed come first. */
export function listRejudged({ ruling, results = [] }: DecisionOf<'rejudge'>, teamView: TeamView): string[] {
  const order = ({ old, rerun }: RejudgedResult): number => (rerun === null ? 2 : Number(rerun === old));
  const lines = showTeams(results, teamView)
    .sort((a, b) => order(a) - order(b))
    .slice(0, MOST_RESULTS_LISTED)
    .map((result) => `${result.team} on ${result.case}: ${fateOf(result, ruling)}`);
  const unlisted = results.length - lines.length;
  return unlisted === 0 ? lines : [...lines, `And ${plural(unlisted, 'more result')}`];
}
