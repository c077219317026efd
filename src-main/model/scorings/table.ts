import { buildSuccessRate } from './build-success-rate.ts';
import { patchQuality } from './patch-quality.ts';
import type { ScoringDefinition } from './scoring.ts';

// The keys are what competition.yaml says after `scoring:`.
const TABLE = {
  'build-success-rate': buildSuccessRate,
  'patch-quality': patchQuality,
} satisfies Record<string, ScoringDefinition>;

export type Scoring = keyof typeof TABLE;
export const SCORINGS = Object.keys(TABLE) as [Scoring, ...Scoring[]];

export function scoringOf({ scoring }: { scoring: Scoring }): ScoringDefinition {
  return TABLE[scoring];
}

/** Whether teams may send adversarial tests for the track's cases. */
export function hasRebuttal(track: { scoring: Scoring; rebuttal: 'open' | 'none' }): boolean {
  return scoringOf(track).allowsRebuttal && track.rebuttal === 'open';
}
