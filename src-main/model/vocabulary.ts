export const STAGES = [
  'validate-entry',
  'prepare-case',
  'invoke-agent',
  'collect-output',
  'apply-and-audit',
  'run-build',
  'record-outcome',
] as const;
export type StageName = (typeof STAGES)[number];

export const OUTCOMES = [
  'success',
  'judged',
  'build-failure',
  'invalid-output',
  'agent-failure',
  'no-fix',
  'organizer-fault',
  'cancelled',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** The organizer's doing, which no team answers for: the entry has earned nothing yet, and the next run tries again. */
export function isInterruption(outcome: Outcome | undefined): outcome is 'organizer-fault' | 'cancelled' {
  return outcome === 'organizer-fault' || outcome === 'cancelled';
}

/** From worst to best. */
export const LABELS = ['invalid', 'incorrect', 'over-fitting', 'correct', 'high-quality'] as const;
export type Label = (typeof LABELS)[number];

export const TIE_BREAKS = [
  'response-time',
  'agent-time',
  'build-time',
  'patch-size',
  'files-changed',
  'tokens',
  'cost',
  'cpu',
  'memory',
  'gpu',
] as const;
export type TieBreak = (typeof TIE_BREAKS)[number];

export const CASE_SETS = ['public', 'hidden'] as const;
export type CaseSet = (typeof CASE_SETS)[number];

/** How much damage to a diff is forgiven. */
export const PATCH_READINGS = ['mend', 'strict', 'lenient'] as const;
export type PatchReading = (typeof PATCH_READINGS)[number];

/** The folders of a competition that `watch` shares with teams. Nothing in them is judged where it lies. */
export const SHARED_FOLDERS = ['inbox', 'outbox', 'site'] as const;
export type SharedFolder = (typeof SHARED_FOLDERS)[number];

export const RUNNER_KINDS = ['docker', 'host', 'kubernetes'] as const;
export type RunnerKind = (typeof RUNNER_KINDS)[number];

/** The suites that a case brings. Adversarial tests come from the rebuttal. */
export const SUITES = ['public', 'private'] as const;
export type SuiteName = (typeof SUITES)[number];

export type AuditVerdict = 'pass' | 'review' | 'reject';

export const MAX_PATCHES_PER_CASE = 5;

/** Of one result, in one staged rejudging. */
export const MOST_RERUNS = 20;

/** Part of every cache key. Raise it when the same inputs could give another verdict. */
export const PROTOCOL = 2;
