import type { CaseSet, Snapshot } from '../../model/index.ts';
import { chosenSet, rankSnapshot, type Ranking } from '../../scoring/index.ts';

const rankings = new WeakMap<Snapshot, Partial<Record<CaseSet, Ranking>>>();

/** Computes once for each snapshot and set, however many screens ask. */
export function cachedRanking(snapshot: Snapshot, set: CaseSet = chosenSet(snapshot, {})): Ranking {
  const known = rankings.get(snapshot) ?? {};
  rankings.set(snapshot, known);
  return (known[set] ??= rankSnapshot(snapshot, { set }));
}
