import type { RejudgedResult, Verdict } from '../../model/index.ts';

/** The labels of the patches that count, or else the outcome. */
function wordsOf({ outcome, patches }: Verdict): string {
  return patches.flatMap(({ counted, label }) => (counted ? (label ?? []) : [])).join('+') || outcome;
}

/** What the journal keeps of a rerun. `rerun` is null if every rerun of the result was interrupted. */
export function rejudgedResult(old: Verdict, rerun: Verdict | null): RejudgedResult {
  return { team: old.team, case: old.case, old: wordsOf(old), rerun: rerun && wordsOf(rerun) };
}
