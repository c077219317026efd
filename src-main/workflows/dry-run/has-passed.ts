import type { Verdict } from '../../model/index.ts';
import type { DryRun } from './dry-run.ts';

/** Solved, or as near as a dry run without the private tests can tell. */
function isPass({ solved, outcome, patches }: Verdict): boolean {
  return solved || (outcome === 'judged' && patches.some(({ label, failure }) => label === null && failure === null));
}

/** Whether something was tried, and all of it passed. */
export function hasPassed({ results }: DryRun): boolean {
  return results.length > 0 && results.every(({ verdict }) => isPass(verdict));
}
