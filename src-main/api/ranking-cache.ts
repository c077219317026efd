import type { Snapshot } from '../model/snapshot.ts';
import { rankSnapshot, type Ranking } from '../scoring/rank.ts';

const rankings = new WeakMap<Snapshot, Ranking>();

/** Computes once for each snapshot, however many screens ask. */
export function cachedRanking(snapshot: Snapshot): Ranking {
  const ranking = rankings.get(snapshot) ?? rankSnapshot(snapshot);
  rankings.set(snapshot, ranking);
  return ranking;
}
