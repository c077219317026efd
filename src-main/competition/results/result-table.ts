import type { CaseSet, Failure, Snapshot } from '../../model/index.ts';
import type { ResultRow } from './list-results.ts';

/** The properties of a result that filters look at. Thousands of results share one such state. */
export type ResultState = Omit<ResultRow, 'track' | 'team' | 'case' | 'set' | keyof Particulars> & {
  reason: string;
};

type Particulars = Pick<ResultRow, 'attempt' | 'failure' | 'seconds' | 'patchFailure'>;

/** A summary that an earlier version saved has no `patchFailure`. */
type Packed = [attempt: number | null, failure: Failure | null, seconds: number | null, patchFailure?: Failure | null];

/** Result rows as a grid of cases by teams in flat arrays, which load and cross threads with no object made for a row. */
export interface ResultTable {
  /** A summary that an earlier version saved has no `arch` and no `tags`. */
  cases: { id: string; track: string; set: CaseSet; arch?: string | null; tags?: string[] }[];
  teams: string[];
  /** The first is null, for a team that has not entered the case's track. */
  states: (ResultState | null)[];
  /** For each cell, case by case, its place in `states`. */
  cells: Uint32Array;
  /** The JSON of each cell's particulars, end to end. */
  particulars: Uint8Array;
  /** The offset in `particulars` at which each cell begins, followed by the offset of the end. */
  offsets: Uint32Array;
  rowCount: number;
}

const decoder = new TextDecoder();

function placesOf(items: readonly { id: string }[]): Map<string, number> {
  return new Map(items.map(({ id }, at) => [id, at]));
}

export function tabulate(snapshot: Pick<Snapshot, 'cases' | 'teams'>, rows: readonly ResultRow[]): ResultTable {
  const cases = snapshot.cases.flatMap(({ id, track, set, arch, tags }) =>
    track === null ? [] : { id, track, set, arch, tags },
  );
  const teams = snapshot.teams.map(({ id }) => id);
  const [placeOfCase, placeOfTeam] = [placesOf(cases), placesOf(snapshot.teams)];
  const states: ResultTable['states'] = [null];
  const placeOfState = new Map<string, number>();
  const cells = new Uint32Array(cases.length * teams.length);
  const texts = new Array<string>(cells.length).fill('');
  for (const row of rows) {
    const { outcome, labels, audit, points, solved, stale, disqualified, attempt, failure, seconds } = row;
    const state = {
      outcome,
      labels,
      audit,
      points,
      solved,
      stale,
      disqualified,
      void: row.void,
      reason: failure?.reason ?? '',
    };
    const key = JSON.stringify(state);
    const place = placeOfState.get(key) ?? states.push(state) - 1;
    placeOfState.set(key, place);
    const cell = (placeOfCase.get(row.case) ?? NaN) * teams.length + (placeOfTeam.get(row.team) ?? NaN);
    cells[cell] = place;
    texts[cell] = JSON.stringify([attempt, failure, seconds, row.patchFailure] satisfies Packed);
  }
  const offsets = new Uint32Array(cells.length + 1);
  for (const [cell, text] of texts.entries()) offsets[cell + 1] = (offsets[cell] ?? 0) + Buffer.byteLength(text);
  const particulars = new TextEncoder().encode(texts.join(''));
  return { cases, teams, states, cells, particulars, offsets, rowCount: rows.length };
}

export function rowAt(table: ResultTable, caseAt: number, teamAt: number): ResultRow {
  const cell = caseAt * table.teams.length + teamAt;
  const [subject, team, state] = [table.cases[caseAt], table.teams[teamAt], table.states[table.cells[cell] ?? 0]];
  if (!subject || team === undefined || !state) throw new Error(`The table of results has no row ${cell}.`);
  const text = decoder.decode(table.particulars.subarray(table.offsets[cell], table.offsets[cell + 1]));
  const [attempt, failure, seconds, patchFailure = null] = JSON.parse(text) as Packed;
  const { outcome, labels, audit, points, solved, stale } = state;
  const { id, track, set } = subject;
  return {
    track,
    team,
    case: id,
    set,
    attempt,
    outcome,
    failure,
    patchFailure,
    labels,
    audit,
    points,
    solved,
    stale,
    void: state.void,
    disqualified: state.disqualified,
    seconds,
  };
}
