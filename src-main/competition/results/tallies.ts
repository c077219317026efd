import type { Verdict } from '../../model/index.ts';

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
