import type { Snapshot } from '../model/snapshot.ts';
import type { CaseSet } from '../model/vocabulary.ts';
import { rankSnapshot, type Ranking } from '../scoring/rank.ts';
import { chosenSet } from '../scoring/scoresheet.ts';

const rankings = new WeakMap<Snapshot, Map<CaseSet, Ranking>>();

/** Ranks a snapshot once, however many screens ask. */
export function cachedRanking(snapshot: Snapshot, wanted?: CaseSet): Ranking {
  const set = chosenSet(snapshot, { set: wanted });
  const bySet = rankings.get(snapshot) ?? new Map<CaseSet, Ranking>();
  const ranking = bySet.get(set) ?? rankSnapshot(snapshot, { set });
  rankings.set(snapshot, bySet.set(set, ranking));
  return ranking;
}
