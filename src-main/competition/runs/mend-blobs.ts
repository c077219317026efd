import type { Pair, Settled } from '../../judge/index.ts';
import type { LiveCompetition } from '../live-competition.ts';

function damageIn(settled: Settled): string | null {
  const mishap =
    settled.how === 'void' ? null : settled.how === 'judged' ? settled.attempt.facts.mishap : settled.mishap;
  return mishap?.kind === 'organizer-fault' && mishap.reason === 'damaged-blob' ? mishap.message : null;
}

/**
 * A damaged blob is found only when it is used, and comes back when the folder is read or the case is calibrated
 * again. So the pairs that it stopped get another pass, until they meet no damage that is new.
 */
export async function judgeMendingBlobs(
  competition: LiveCompetition,
  pairs: readonly Pair[],
  judge: (pairs: readonly Pair[], onSettled: (settled: Settled) => void) => Promise<void>,
  onSettled: (settled: Settled) => void,
): Promise<void> {
  const tried = new Set<string>();
  for (let left = pairs; left.length > 0;) {
    const stopped = new Map<Pair, string>();
    await judge(left, (settled) => {
      const damage = damageIn(settled);
      if (damage === null || tried.has(damage)) onSettled(settled);
      else stopped.set(settled.pair, damage);
    });
    for (const damage of stopped.values()) tried.add(damage);
    left = [...stopped.keys()];
    if (left.length > 0) await competition.refresh();
  }
}
