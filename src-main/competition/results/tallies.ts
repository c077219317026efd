import type { CaseSet, Verdict } from '../../model/index.ts';
import type { ResultState, ResultTable } from './result-table.ts';

export interface Tally {
  solved: number;
  /** Results that count and are up to date. A case's tally leaves out the disqualified teams. */
  counted: number;
}

export const NO_TALLY: Tally = { solved: 0, counted: 0 };

export function tallyBy(verdicts: readonly Verdict[], key: 'team' | 'case'): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  for (const verdict of verdicts) {
    if (verdict.points === null || verdict.stale || (key === 'case' && verdict.disqualified)) continue;
    const { solved, counted } = tallies.get(verdict[key]) ?? NO_TALLY;
    tallies.set(verdict[key], { solved: solved + Number(verdict.solved), counted: counted + 1 });
  }
  return tallies;
}

function isJudged(state: ResultState | null): boolean {
  if (state === null || state.outcome === null) return false;
  return state.outcome !== 'cancelled' && !state.stale && !state.void && !state.disqualified;
}

/** By track, how many of the results that a set's ranking needs are there and up to date. */
export function countJudged({ cases, teams, states, cells }: ResultTable, set: CaseSet): Record<string, number> {
  const marks = states.map((state) => Number(isJudged(state)));
  const counts = new Map<string, number>();
  for (const [at, { track, set: own }] of cases.entries()) {
    if (own !== set) continue;
    const row = cells.subarray(at * teams.length, (at + 1) * teams.length);
    counts.set(
      track,
      row.reduce((sum, state) => sum + (marks[state] ?? 0), counts.get(track) ?? 0),
    );
  }
  return Object.fromEntries(counts);
}
