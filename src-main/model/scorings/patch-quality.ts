import { MAX_PATCHES_PER_CASE } from '../vocabulary.ts';
import type { ScoringDefinition } from './scoring.ts';

/** APR-COMP's scoring: each patch is labelled by the tests that it passes, and labels earn points. */
export const patchQuality: ScoringDefinition = {
  title: 'Patch quality',
  caseResult: 'labels',
  score: 'sum',
  patchesPerCase: MAX_PATCHES_PER_CASE,
  keepsPatchesOfFailedAgent: true,
  expectsTests: true,
  allowsRebuttal: true,
  defaultTieBreak: ['response-time', 'cpu', 'memory', 'gpu'],
};
