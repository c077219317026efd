import {
  isInterruption,
  scoringOf,
  type Attempt,
  type AttemptFailure,
  type Failure,
  type Label,
  type PatchFacts,
  type PatchVerdict,
  type Track,
  type Verdict,
} from '../../model/index.ts';
import { earnsByPatch } from '../ranking/points.ts';
import { auditVerdict, judgeFindings } from './audit-verdict.ts';
import { patchProgress, type PatchProgress } from './patch-progress.ts';
import type { Rulings } from './rulings.ts';

export interface TrackContext {
  track: Track;
  rulings: Rulings;
  /** How a patch fares against its case's accepted adversarial tests. */
  rebut(caseId: string, patch: PatchFacts): { killed: boolean; awaited: number };
}

type Ending = Pick<Verdict, 'outcome' | 'failure'>;

const NO_FIX: Ending = { outcome: 'no-fix', failure: { reason: 'no-fix', message: 'The entry offered no repair.' } };
const NOT_RUN: Ending = {
  outcome: 'organizer-fault',
  failure: { reason: 'not-run', message: 'A patch was stored without being built and tested. Judge it again.' },
};

const LABEL_OF_STEP: Record<PatchProgress['step'], Label | null> = {
  refused: 'invalid',
  'build-failed': 'invalid',
  'public-failed': 'incorrect',
  'private-failed': 'over-fitting',
  passed: 'high-quality',
  'public-only': null,
  'not-run': null,
  unchecked: null,
};

function endingOfAttemptFailure({ kind, reason, message }: AttemptFailure): Ending {
  const failure: Failure = { reason, message };
  return { outcome: kind, failure };
}

function endingOf(track: Track, mishap: AttemptFailure | null, counted: readonly PatchProgress[]): Ending {
  const [first] = counted;
  const { caseResult, keepsPatchesOfFailedAgent } = scoringOf(track);
  if (mishap !== null && (isInterruption(mishap.kind) || !keepsPatchesOfFailedAgent || first === undefined))
    return endingOfAttemptFailure(mishap);
  if (first === undefined) return NO_FIX;
  if (counted.some(({ step }) => step === 'not-run')) return NOT_RUN;
  if (caseResult === 'labels') return { outcome: 'judged', failure: null };
  if (counted.some(({ failure }) => failure === null)) return { outcome: 'success', failure: null };
  return { outcome: first.step === 'refused' ? 'invalid-output' : 'build-failure', failure: first.failure };
}

/** The part of a verdict that does not depend on the other teams. */
export function judgeAttempt(
  context: TrackContext,
  attempt: Attempt,
): Pick<Verdict, 'outcome' | 'failure' | 'patches'> {
  const { track, rulings } = context;
  const { mishap, patches } = attempt.facts;

  const examined = patches.map((patch, index) => {
    // A duplicate gives the same tree, so it fares as the patch that was built.
    const built = patches.slice(0, index).find(({ name }) => name === patch.duplicateOf) ?? patch;
    const findings = judgeFindings(track, rulings, attempt.case, built);
    const counted = built === patch && index < scoringOf(track).patchesPerCase;
    return { name: patch.name, built, findings, counted, progress: patchProgress(built, findings) };
  });
  const progressOfCounted = examined.filter(({ counted }) => counted).map(({ progress }) => progress);
  const ending = endingOf(track, mishap, progressOfCounted);

  const hasLabels = earnsByPatch(track, ending);

  const verdicts = examined.map(({ name, built, findings, counted, progress }): PatchVerdict => {
    const reached = hasLabels ? LABEL_OF_STEP[progress.step] : null;
    const rebuttal = reached === 'high-quality' ? context.rebut(attempt.case, built) : { killed: false, awaited: 0 };
    const label = rebuttal.killed ? 'correct' : reached;
    // Until the checker answers, the patch earns what a refusal would, so that crashing the checker gains nothing.
    const earnsAs = hasLabels && progress.step === 'unchecked' ? LABEL_OF_STEP[progress.ifRefused] : label;
    return {
      name,
      label,
      points: earnsAs === null ? null : track.points[earnsAs],
      audit: auditVerdict(built, findings),
      findings,
      failure: progress.failure,
      counted,
      awaitedTests: rebuttal.awaited,
    };
  });
  return { outcome: ending.outcome, failure: ending.failure, patches: verdicts };
}
