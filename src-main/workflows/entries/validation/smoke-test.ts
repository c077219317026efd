import { isInterruption } from '../../../model/index.ts';
import type { Cell } from '../../../scoring/index.ts';
import type { VersionResult } from './version-results.ts';

export interface SmokeTest {
  status: 'pending' | 'passed' | 'failed';
  /** The cases that it failed on, or those that it has yet to run on. */
  cases: string[];
}

/** Whether the entry works at all. It need not repair the case, and the audit has no say. */
function isBrokenOn({ result: { facts }, verdict }: Cell): boolean {
  if (verdict.outcome === 'agent-failure' || facts.mishap?.kind === 'invalid-output') return true;
  return facts.patches.length > 0 && facts.patches.every(({ refusal }) => refusal !== null);
}

function verdictOf({ cell }: VersionResult): Cell | null {
  return cell === null || cell.result.stale || isInterruption(cell.result.facts.mishap?.kind) ? null : cell;
}

/** Of one version's results on one track. Null if the track asks for none. An organizer fault leaves it pending. */
export function smokeTestOf(results: readonly VersionResult[]): SmokeTest | null {
  const smoke = results.filter(
    ({ pair, cell }) => pair.track.smoke_cases?.includes(pair.case.id) && !cell?.verdict.void,
  );
  if (smoke.length === 0) return null;
  const casesWhere = (holds: (cell: Cell | null) => boolean): string[] =>
    smoke.filter((result) => holds(verdictOf(result))).map(({ pair }) => pair.case.id);
  const [failed, pending] = [casesWhere((cell) => cell !== null && isBrokenOn(cell)), casesWhere((cell) => !cell)];
  if (failed.length > 0) return { status: 'failed', cases: failed };
  return { status: pending.length > 0 ? 'pending' : 'passed', cases: pending };
}
