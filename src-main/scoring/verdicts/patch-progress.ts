import { isCheckerFailure, type Failure, type JudgedFinding, type PatchFacts } from '../../model/index.ts';
import { findingVerdict } from './audit-verdict.ts';

/** How far a patch got. `not-run` and `public-only` are open ends: not run is not failed. */
export type PatchProgress =
  | { step: 'refused' | 'build-failed' | 'public-failed' | 'private-failed'; failure: Failure }
  /** The checker gave no answer. `ifRefused` is where the patch would stand had it said no. */
  | { step: 'unchecked'; failure: Failure; ifRefused: 'public-failed' | 'private-failed' }
  | { step: 'not-run' | 'public-only' | 'passed'; failure: null };

function failedSuite(step: 'public-failed' | 'private-failed', failure: Failure): PatchProgress {
  return isCheckerFailure(failure) ? { step: 'unchecked', failure, ifRefused: step } : { step, failure };
}

export function patchProgress(patch: PatchFacts, findings: readonly JudgedFinding[]): PatchProgress {
  const { refusal, build, suites } = patch;
  if (refusal !== null) return { step: 'refused', failure: refusal };
  const bypass = findings.find((finding) => findingVerdict(finding) === 'reject');
  if (bypass !== undefined) return { step: 'refused', failure: { reason: 'bypass', message: bypass.message } };
  if (build === null) return { step: 'not-run', failure: null };
  if (build.failure !== null) return { step: 'build-failed', failure: build.failure };
  if (suites.public === null) return { step: 'not-run', failure: null };
  if (suites.public.failure !== null) return failedSuite('public-failed', suites.public.failure);
  if (suites.private === null) return { step: 'public-only', failure: null };
  if (suites.private.failure !== null) return failedSuite('private-failed', suites.private.failure);
  return { step: 'passed', failure: null };
}
