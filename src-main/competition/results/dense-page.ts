import type { Summary } from '../summary/summary.ts';
import type { Found } from './filter-results.ts';
import { casesByTrack, matrixPart, type MatrixPart } from './matrix.ts';
import type { ResultTable } from './result-table.ts';

export const CASE_ORDERS = ['name', 'least-solved', 'most-solved'] as const;

/** Of the teams that entered the case's track and are not disqualified, whatever a filter hides. */
interface Solvers {
  solved: number;
  teams: number;
}

export interface DensePage {
  part: MatrixPart;
  /** One for each case of the part. */
  solvers: Solvers[];
}

function solversOf({ cells, states, teams }: ResultTable, caseAt: number): Solvers {
  const row = cells.subarray(caseAt * teams.length, (caseAt + 1) * teams.length);
  const counted = [...row].map((cell) => states[cell]).filter((state) => state?.disqualified === false);
  return { solved: counted.filter((state) => state?.solved && !state.stale).length, teams: counted.length };
}

/** Every team that was found, on `count` cases from `from` on. Past the last case it gives the last page. */
export function densePage(
  summary: Summary,
  found: Found,
  { order, from, count }: { order: (typeof CASE_ORDERS)[number]; from: number; count: number },
): DensePage {
  const sign = { name: 0, 'least-solved': 1, 'most-solved': -1 }[order];
  const cases = casesByTrack(summary, found)
    .map((at) => ({ at, solvers: solversOf(summary.results, at) }))
    .sort((a, b) => sign * (a.solvers.solved - b.solvers.solved));
  const top = from < cases.length ? from : Math.max(0, Math.ceil(cases.length / count) - 1) * count;
  const view = { top, bottom: top + count, left: 0, right: found.teams.length };
  return {
    part: matrixPart(
      summary,
      found,
      view,
      cases.map(({ at }) => at),
    ),
    solvers: cases.slice(top, view.bottom).map(({ solvers }) => solvers),
  };
}
