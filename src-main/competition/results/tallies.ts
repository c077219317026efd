import { keyOf } from '../../lib/index.ts';
import type { CaseSet, Label, Outcome, Verdict } from '../../model/index.ts';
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

/** One team's results on one track that are out of date, and still in its ranking row. */
export interface StaleTally {
  track: string;
  team: string;
  results: number;
  /** Their outcomes, and their patches' labels. */
  statuses: Partial<Record<Outcome | Label, number>>;
}

export function countStale({ cases, teams, states, cells }: ResultTable, set: CaseSet): StaleTally[] {
  const tallies = new Map<string, StaleTally>();
  for (const [caseAt, { track, set: own }] of cases.entries()) {
    if (own !== set) continue;
    for (const [teamAt, team] of teams.entries()) {
      const state = states[cells[caseAt * teams.length + teamAt] ?? 0];
      if (!state?.stale || state.outcome === null || state.void || state.disqualified) continue;
      const tally = tallies.get(keyOf(track, team)) ?? { track, team, results: 0, statuses: {} };
      tally.results += 1;
      for (const status of [state.outcome, ...state.labels]) tally.statuses[status] = (tally.statuses[status] ?? 0) + 1;
      tallies.set(keyOf(track, team), tally);
    }
  }
  return [...tallies.values()];
}
