import { groupBy, keyOf } from '../../lib/index.ts';
import { isInterruption, type Verdict } from '../../model/index.ts';
import type { Cell, Scoresheet } from '../ranking/scoresheet.ts';

export interface CaseSolvers {
  case: string;
  teams: string[];
  /** `open`: a result that is still missing could put the case in another class. */
  solvedBy: 'all' | 'several' | 'one' | 'none' | 'open';
}

/** Whether a team solved a case. Null if that is not known yet. */
function isSolved(cell: Cell | null | undefined): boolean | null {
  if (!cell) return null;
  const { outcome, patches, solved } = cell.verdict;
  if (isInterruption(outcome)) return null;
  return !solved && outcome === 'judged' && patches.some(({ label }) => label === null) ? null : solved;
}

function classOf(solvers: number, teams: number): CaseSolvers['solvedBy'] {
  return solvers === 0 ? 'none' : solvers === teams ? 'all' : solvers === 1 ? 'one' : 'several';
}

/** Who solved each case that is not void. */
export function solversOf({ cases, teams }: Scoresheet, voidCases: ReadonlySet<string>): CaseSolvers[] {
  return cases.flatMap(({ id }, at): CaseSolvers[] => {
    if (voidCases.has(id)) return [];
    const solvers = teams.filter(({ cells }) => isSolved(cells[at]) === true).map(({ team }) => team.id);
    const unknown = teams.filter(({ cells }) => isSolved(cells[at]) === null).length;
    const [atLeast, atMost] = [classOf(solvers.length, teams.length), classOf(solvers.length + unknown, teams.length)];
    return [{ case: id, teams: solvers, solvedBy: atLeast === atMost ? atLeast : 'open' }];
  });
}

/** How many cases each two of the teams both solved. The diagonal holds what each team solved. */
export function overlapOf(cases: readonly CaseSolvers[], teams: readonly string[]): number[][] {
  const solved = teams.map((team) => new Set(cases.filter((item) => item.teams.includes(team))));
  return solved.map((mine) => solved.map((theirs) => [...mine].filter((item) => theirs.has(item)).length));
}

export interface FailureCount {
  /** The label of a patch, or the outcome of a case that has no labelled patch. */
  kind: string;
  reason: string;
  byTeam: Map<string, number>;
  total: number;
}

function failuresOfVerdict({ outcome, failure, patches }: Verdict): Pick<FailureCount, 'kind' | 'reason'>[] {
  if (outcome !== 'judged') return failure === null ? [] : [{ kind: outcome, reason: failure.reason }];
  return patches.flatMap(({ counted, label, failure: own }) =>
    counted && label !== null && own !== null ? { kind: label, reason: own.reason } : [],
  );
}

/** Why repairs failed on the cases that are not void, the most common first. */
export function failuresOf({ teams }: Scoresheet): FailureCount[] {
  const failures = teams.flatMap(({ team, cells }) =>
    cells
      .flatMap((cell) => (cell === null || cell.verdict.void ? [] : failuresOfVerdict(cell.verdict)))
      .map((failure) => ({ ...failure, team: team.id })),
  );
  const counts = [...groupBy(failures, ({ kind, reason }) => keyOf(kind, reason)).values()].flatMap((group) => {
    const byTeam = new Map([...groupBy(group, ({ team }) => team)].map(([team, { length }]) => [team, length]));
    return group.slice(0, 1).map(({ kind, reason }) => ({ kind, reason, byTeam, total: group.length }));
  });
  return counts.sort((a, b) => b.total - a.total);
}
