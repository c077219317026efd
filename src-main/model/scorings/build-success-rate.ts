import type { ScoringDefinition } from './scoring.ts';

/** Build-Bench's scoring: the share of cases that a team's one patch repairs. */
export const buildSuccessRate: ScoringDefinition = {
  title: 'Build success rate',
  caseResult: 'pass-or-fail',
  score: 'rate',
  patchesPerCase: 1,
  keepsPatchesOfFailedAgent: false,
  expectsTests: false,
  allowsRebuttal: false,
  defaultTieBreak: [],
};
