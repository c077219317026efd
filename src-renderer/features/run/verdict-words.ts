import type { AttemptView } from '../../../src-main/api/index.ts';
import type { PairRow } from '../../../src-main/competition/index.ts';
import type { PatchVerdict, Verdict } from '../../../src-main/model/index.ts';
import type { Status } from '../../components/text/badge.tsx';
import { formatPoints } from '../../components/text/format.ts';

/** The labels of a judged result's patches; for any other result, its outcome. A stale verdict is no longer the result's. */
export function statusesOf({ verdict, void: isVoid }: Pick<PairRow, 'verdict' | 'void'>): Status[] {
  if (isVoid) return ['void'];
  if (verdict === null || verdict.stale) return ['pending'];
  const labels = verdict.patches.flatMap(({ label, counted }) => (counted && label) || []);
  return verdict.outcome === 'judged' && labels.length > 0 ? labels : [verdict.outcome];
}

export function describePoints({ points, disqualified }: Verdict): string {
  if (points === null || disqualified) return 'Not counted';
  return `${formatPoints(points)} ${Math.abs(points) === 1 ? 'point' : 'points'}`;
}

/** Only an accepted adversarial test makes a patch `correct` and not `high-quality`. `failed` names such tests. */
export function whyPatchFailed(
  { failure, label }: Pick<PatchVerdict, 'failure' | 'label'>,
  failed: readonly string[] = [],
): string | undefined {
  if (label !== 'correct') return failure?.message;
  if (failed.length === 0) return 'It failed an accepted rebuttal test.';
  return `It failed the accepted rebuttal ${failed.length === 1 ? 'test' : 'tests'} ${failed.join(', ')}.`;
}

/** A result's reason, in one line of a table. */
export function whyOf(verdict: Verdict): string | undefined {
  if (verdict.disqualified) return 'The team is disqualified.';
  if (verdict.stale) return 'It has changed since it was judged. The ranking keeps the old verdict until the next run.';
  return verdict.failure?.message ?? verdict.patches.map((patch) => whyPatchFailed(patch)).find(Boolean);
}

/** Passed and all, as in `7/8`, over the case's own tests and the accepted adversarial tests. */
export function countTests({ attempt, adversarial }: AttemptView, patch: number): string | undefined {
  const suites = [...Object.values(attempt.facts.patches[patch]?.suites ?? {}), adversarial[patch]];
  const sum = (key: 'passed' | 'total'): number => suites.reduce((total, suite) => total + (suite?.[key] ?? 0), 0);
  return sum('total') > 0 ? `${sum('passed')}/${sum('total')}` : undefined;
}
