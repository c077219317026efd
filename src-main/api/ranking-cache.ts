import type { Snapshot } from '../model/snapshot.ts';
import type { CaseSet } from '../model/vocabulary.ts';
import { rankSnapshot } from '../scoring/rank.ts';
import { reportSnapshot } from '../scoring/report.ts';
import { chosenSet, type RankOptions } from '../scoring/scoresheet.ts';

/** Computes once for each snapshot and set, however many screens ask. */
function cached<Value>(compute: (snapshot: Snapshot, options: RankOptions) => Value): (snapshot: Snapshot, set?: CaseSet) => Value {
  const values = new WeakMap<Snapshot, Map<CaseSet, Value>>();
  return (snapshot, wanted) => {
    const set = chosenSet(snapshot, { set: wanted });
    const bySet = values.get(snapshot) ?? new Map<CaseSet, Value>();
    const value = bySet.get(set) ?? compute(snapshot, { set });
    values.set(snapshot, bySet.set(set, value));
    return value;
  };
}

export const cachedRanking = cached(rankSnapshot);
export const cachedReport = cached(reportSnapshot);
