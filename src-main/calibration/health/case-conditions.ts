import { describeProblem } from '../../lib/index.ts';
import {
  isBroken,
  type Blobs,
  type BrokenCase,
  type Calibration,
  type CaseVersion,
  type Rules,
} from '../../model/index.ts';
import { caseHealth, type CaseHealth } from './case-health.ts';

/** A problem with any other reason makes a case `broken`. */
const CONDITION_OF_REASON = {
  'seal-mismatch': 'seal-mismatch',
  'passes-as-it-stands': 'passes-as-it-stands',
  'reference-fails': 'reference-fails',
  'reference-unstable': 'unstable',
  'fails-otherwise': 'fails-otherwise',
  'fails-for-environment': 'fails-for-environment',
  flaky: 'flaky',
  'empty-suite': 'empty-suite',
  'no-reference': 'no-reference',
  'tight-limit': 'tight-limit',
} as const;

type Condition = (typeof CONDITION_OF_REASON)[keyof typeof CONDITION_OF_REASON] | 'broken' | 'unchecked' | 'healthy';

const CONDITIONS = new Map<string, Condition>(Object.entries(CONDITION_OF_REASON));

export interface CaseDiagnosis extends CaseHealth {
  /** The gravest first. */
  conditions: [Condition, ...Condition[]];
}

export function diagnoseCase(
  blobs: Blobs,
  rules: Rules,
  subject: CaseVersion | BrokenCase,
  calibration: Calibration | null,
): CaseDiagnosis {
  if (isBroken(subject)) {
    const problems = [{ reason: 'broken-case' as const, message: describeProblem(subject.problem) }];
    return { conditions: ['broken'], problems, warnings: [] };
  }
  const track = rules.tracks.find(({ id }) => id === subject.settings.track);
  if (track === undefined) throw new Error(`The case ${subject.id} was read with a track that does not exist.`);
  const health = caseHealth(blobs, subject, track, calibration);
  const { problems, warnings } = health;
  if (subject.seal.status === 'mismatch') {
    const message =
      'Its files no longer match its checksums, so nobody is judged on it. Restore them, or seal it again.';
    problems.unshift({ reason: 'seal-mismatch', message });
  }
  const found = new Set<Condition>([
    ...problems.map(({ reason }) => CONDITIONS.get(reason) ?? 'broken'),
    ...(calibration === null ? ['unchecked' as const] : []),
    ...warnings.flatMap(({ reason }) => CONDITIONS.get(reason) ?? []),
  ]);
  const [gravest = 'healthy', ...others] = found;
  return { ...health, conditions: [gravest, ...others] };
}
