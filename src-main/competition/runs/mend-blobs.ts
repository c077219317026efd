import type { Pair, Settled } from '../../judge/index.ts';
import type { LiveCompetition } from '../live-competition.ts';

function damageIn(settled: Settled): string | null {
  const mishap =
    settled.how === 'void' ? null : settled.how === 'judged' ? settled.attempt.facts.mishap : settled.mishap;
  return mishap?.kind === 'organizer-fault' && mishap.reason === 'damaged-blob' ? mishap.message : null;
}

/**
 * Damage to a blob is found only when the blob is used. Reading the folder or calibrating the case stores it again,
 * so the pairs that it stopped are judged once more. Damage that shows a second time is a fault.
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
