import type { Snapshot } from '../../model/index.ts';
import { rankSnapshot, type Ranking } from '../../scoring/index.ts';

const rankings = new WeakMap<Snapshot, Ranking>();

/** Computes once for each snapshot, however many screens ask. */
export function cachedRanking(snapshot: Snapshot): Ranking {
  const ranking = rankings.get(snapshot) ?? rankSnapshot(snapshot);
  rankings.set(snapshot, ranking);
  return ranking;
}
