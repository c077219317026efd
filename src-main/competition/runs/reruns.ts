import { isCurrent, isSound, type Pair } from '../../judge/index.ts';
import { flatMapInTurns, InputError, plural } from '../../lib/index.ts';
import { isInterruption, type Attempt, type Rules } from '../../model/index.ts';
import type { Store } from '../../store/index.ts';
import { findDueRechecks } from './due-rechecks.ts';

/** The attempts that judged what the pair holds now. */
function finishedAttempts(store: Store, pair: Pair): Attempt[] {
  return store.attempts
    .history(pair.entry.team, pair.case.id)
    .filter((attempt) => isCurrent(pair, attempt) && !isInterruption(attempt.facts.mishap?.kind));
}

/** The limit keeps an organizer from rerunning a result until it turns out well. */
export function checkRerunLimit(store: Store, { cadence: { reruns } }: Rules, pairs: readonly Pair[]): void {
  if (reruns === undefined) return;
  const spent = pairs.find((pair) => {
    const attempts = finishedAttempts(store, pair).filter(({ purpose }) => purpose !== 'recheck');
    return attempts.filter(({ environment }) => environment === attempts[0]?.environment).length > reruns;
  });
  if (spent === undefined) return;
  const cause = `The rules allow ${plural(reruns, 'rerun')} of a result, and ${spent.entry.team} on ${spent.case.id} has had that many.`;
  throw new InputError(cause, 'Leave it out, or raise `cadence.reruns`.');
}

/** The results that `rerun_share` has yet to judge twice, each with the patches that are to be built again. */
export async function pairsToRecheck(store: Store, rules: Rules, pairs: readonly Pair[]): Promise<Pair[]> {
  if (rules.reproducibility.rerun_share === 0) return [];
  const isDue = findDueRechecks(rules, store.attempts.reruns());
  return flatMapInTurns(pairs, (pair): Pair[] => {
    const counting = store.attempts.selectedFor(pair.entry.team, pair.case.id);
    if (!isSound(counting, pair) || !isDue(counting)) return [];
    // An agent may answer differently each time; it is the verdict on its patches that must repeat.
    return [
      {
        ...pair,
        offer: {
          kind: 'patches',
          patches: counting.facts.patches.map(({ name, submitted, fromWorktree }) => ({
            name,
            blob: submitted,
            fromWorktree,
          })),
        },
      },
    ];
  });
}
