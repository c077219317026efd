import { LABELS, OUTCOMES, type AuditVerdict, type CaseSet } from '../../model/index.ts';
import type { ResultRow } from './list-results.ts';
import { rowAt, type ResultState, type ResultTable } from './result-table.ts';

export const RESULT_STATUSES = [...OUTCOMES, ...LABELS, 'pending', 'solved', 'stale', 'void'] as const;
type Status = (typeof RESULT_STATUSES)[number];

export interface ResultFilter {
  track?: string;
  team?: string;
  case?: string;
  set?: CaseSet;
  arch?: string;
  tag?: string;
  status?: Status;
  audit?: AuditVerdict;
  /** Found in the team, the case or the reason. */
  text?: string;
}

/** The rows that a filter lets through. */
export interface Found {
  count: number;
  /** The places in the table of the cases and the teams that have any. */
  cases: number[];
  teams: number[];
  has(caseAt: number, teamAt: number): boolean;
  /** Case by case. */
  slice(from: number, to: number): ResultRow[];
  among(cases: readonly number[], teams: readonly number[]): ResultRow[];
}

// A row is found when its case, its team and its state are all allowed, and any of them holds the text.
const ALLOWED = 1;
const HOLDS_TEXT = 2;

function isFound(ofCase: number, ofTeam: number, ofState: number): number {
  return ofCase & ofTeam & ofState & ((ofCase | ofTeam | ofState) >> 1);
}

function hasStatus(state: ResultState, status: Status): boolean {
  if (status === 'solved' || status === 'stale' || status === 'void') return state[status];
  if (status === 'pending') return state.outcome === null && !state.void;
  return state.outcome === status || state.labels.some((label) => label === status);
}

function marksOf(
  { cases, teams, states }: ResultTable,
  filter: ResultFilter,
): Record<'cases' | 'teams' | 'states', number[]> {
  const text = filter.text?.toLowerCase() ?? '';
  const allows = (wanted: string | undefined, value: string | null): boolean =>
    wanted === undefined || wanted === value;
  const mark = (isAllowed: boolean, name: string): number =>
    isAllowed ? ALLOWED | (text === '' || name.toLowerCase().includes(text) ? HOLDS_TEXT : 0) : 0;
  return {
    cases: cases.map(({ id, track, set, arch = null, tags = [] }) => {
      const isInGroup = allows(filter.arch, arch) && (filter.tag === undefined || tags.includes(filter.tag));
      return mark(allows(filter.case, id) && allows(filter.track, track) && allows(filter.set, set) && isInGroup, id);
    }),
    teams: teams.map((id) => mark(allows(filter.team, id), id)),
    states: states.map((state) =>
      state === null
        ? 0
        : mark(allows(filter.audit, state.audit) && (!filter.status || hasStatus(state, filter.status)), state.reason),
    ),
  };
}

function placesOfNonZero(numbers: readonly number[]): number[] {
  return numbers.map((_, at) => at).filter((at) => numbers[at] !== 0);
}

/** The one loop that sees every cell, so it has no branch and takes nothing from a closure. */
function countInRow(
  cells: Uint32Array,
  start: number,
  ofCase: number,
  teams: readonly number[],
  ofTeams: Uint8Array,
  ofStates: Uint8Array,
): number {
  let count = 0;
  for (let at = 0; at < teams.length; at++) {
    const teamAt = teams[at] ?? 0;
    count += isFound(ofCase, ofTeams[teamAt] ?? 0, ofStates[cells[start + teamAt] ?? 0] ?? 0);
  }
  return count;
}

/** One pass over the grid's numbers. Only the rows that are asked for become objects. */
export function filterResults(table: ResultTable, filter: ResultFilter): Found {
  const marks = marksOf(table, filter);
  const [{ cells }, width] = [table, table.teams.length];
  const [teamMarks, stateMarks] = [Uint8Array.from(marks.teams), Uint8Array.from(marks.states)];
  const allowedTeams = placesOfNonZero(marks.teams);
  const found = (caseAt: number, teamAt: number): boolean =>
    isFound(marks.cases[caseAt] ?? 0, teamMarks[teamAt] ?? 0, stateMarks[cells[caseAt * width + teamAt] ?? 0] ?? 0) ===
    1;
  const ofCase = marks.cases.map((mark, caseAt) =>
    mark === 0 ? 0 : countInRow(cells, caseAt * width, mark, allowedTeams, teamMarks, stateMarks),
  );
  const cases = placesOfNonZero(ofCase);
  const teams = allowedTeams.filter((teamAt) => cases.some((caseAt) => found(caseAt, teamAt)));
  return {
    count: ofCase.reduce((sum, count) => sum + count, 0),
    cases,
    teams,
    has: found,
    slice(from, to) {
      const rows: ResultRow[] = [];
      let before = 0;
      for (const [caseAt, count] of ofCase.entries()) {
        if (before >= to) break;
        if (count > 0 && before + count > from) {
          const wanted = teams.filter((teamAt) => found(caseAt, teamAt)).slice(Math.max(0, from - before), to - before);
          rows.push(...wanted.map((teamAt) => rowAt(table, caseAt, teamAt)));
        }
        before += count;
      }
      return rows;
    },
    among: (someCases, someTeams) =>
      someCases.flatMap((caseAt) =>
        someTeams.filter((teamAt) => found(caseAt, teamAt)).map((teamAt) => rowAt(table, caseAt, teamAt)),
      ),
  };
}
