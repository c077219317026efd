import type { Summary } from '../summary/summary.ts';
import type { Found } from './filter-results.ts';
import { rowAt, type ResultState } from './result-table.ts';

/** The stretch of the cases or of the teams that was asked for, out of `count`. */
export interface Axis<Item> {
  from: number;
  count: number;
  items: Item[];
}

/** Its key in `states` and its failure's message; null if it is not found. */
type Cell = [state: number] | [state: number, message: string] | null;

export interface MatrixPart {
  cases: Axis<{ id: string; track: string }>;
  teams: Axis<string>;
  /** A row for each of the cases. */
  cells: Cell[][];
  states: Record<number, ResultState | null | undefined>;
}

/** The places of the cases that were found, as the matrix orders them. */
export function casesByTrack({ tracks, results }: Summary, found: Found): number[] {
  const ofTracks = tracks.map(({ id }) => found.cases.filter((at) => results.cases[at]?.track === id));
  return ([] as number[]).concat(...ofTracks);
}

function axisOf<Item>(items: readonly Item[], places: number[], from: number, to: number): Axis<Item> {
  return { from, count: places.length, items: places.slice(from, to).flatMap((at) => items[at] ?? []) };
}

/** Holds only the visible part of the matrix, so that the answer's size does not depend on the competition's. */
export function matrixPart(
  summary: Summary,
  found: Found,
  { top, bottom, left, right }: Record<'top' | 'bottom' | 'left' | 'right', number>,
  cases = casesByTrack(summary, found),
): MatrixPart {
  const { results } = summary;
  const teams = found.teams.slice(left, right);
  const states: MatrixPart['states'] = {};
  const cells = cases.slice(top, bottom).map((caseAt) =>
    teams.map((teamAt): Cell => {
      if (!found.has(caseAt, teamAt)) return null;
      const state = results.cells[caseAt * results.teams.length + teamAt] ?? 0;
      states[state] = results.states[state];
      return states[state]?.reason ? [state, rowAt(results, caseAt, teamAt).failure?.message ?? ''] : [state];
    }),
  );
  return {
    cases: axisOf(results.cases, cases, top, bottom),
    teams: axisOf(results.teams, found.teams, left, right),
    cells,
    states,
  };
}
