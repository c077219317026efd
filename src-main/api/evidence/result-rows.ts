import type { Court } from '../../court/court.ts';
import { pairKey, selects, type Selection } from '../../judge/pairs.ts';
import type { Verdict } from '../../model/verdicts.ts';

export interface ResultRow {
  team: string;
  case: string;
  /** Null until it is judged. */
  verdict: Verdict | null;
  void: boolean;
}

export async function listResultRows(court: Court, selection: Selection): Promise<ResultRow[]> {
  const [{ pairs }, snapshot] = await Promise.all([court.reading(), court.snapshot()]);
  const verdicts = new Map((await court.verdicts(snapshot)).map((each) => [pairKey(each.team, each.case), each]));
  const unbroken = new Set(snapshot.cases.filter((each) => each.passesAsItStands).map(({ id }) => id));
  return pairs.filter(selects(selection)).map(({ entry: { team }, case: { id } }) => {
    const verdict = verdicts.get(pairKey(team, id)) ?? null;
    return { team, case: id, verdict, void: verdict?.void ?? unbroken.has(id) };
  });
}

export interface Tally {
  solved: number;
  /** Results that count: organizer faults and void cases are left out where the rules leave them out. */
  counted: number;
}

export function tallyBy(verdicts: readonly Verdict[], key: 'team' | 'case'): (id: string) => Tally {
  const tallies = new Map<string, Tally>();
  for (const verdict of verdicts.filter(({ points }) => points !== null)) {
    const { solved, counted } = tallies.get(verdict[key]) ?? { solved: 0, counted: 0 };
    tallies.set(verdict[key], { solved: solved + Number(verdict.solved), counted: counted + 1 });
  }
  return (id) => tallies.get(id) ?? { solved: 0, counted: 0 };
}
