import {
  CHECKER_FAILED,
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
import { withChangedVerdict } from './changed-verdicts.ts';
import { patchProgress, type PatchProgress } from './patch-progress.ts';
import { UNREBUTTED, type Rebuttal } from './rebuttals.ts';
import type { Rulings } from './rulings.ts';

export interface TrackContext {
  track: Track;
  rulings: Rulings;
  rebut(caseId: string, patch: PatchFacts): Rebuttal;
}

type Ending = Pick<Verdict, 'outcome' | 'failure'>;

const NO_FIX: Ending = { outcome: 'no-fix', failure: { reason: 'no-fix', message: 'The entry offered no repair.' } };
const NOT_RUN: Ending = {
  outcome: 'organizer-fault',
  failure: { reason: 'not-run', message: 'A patch was stored without being built and tested. Judge it again.' },
};

const UNCHECKED: Ending = {
  outcome: 'organizer-fault',
  failure: { reason: CHECKER_FAILED, message: 'The checker gave no answer on an accepted adversarial test.' },
};
const FAILED_ONCE = 'It passed an accepted adversarial test in one try, and failed in another.';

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

function endingOfAttemptFailure({ kind, reason, message, mayBeProvoked }: AttemptFailure): Ending {
  const failure: Failure = { reason, message, ...(mayBeProvoked && { mayBeProvoked }) };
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
    const rebuttal = patchProgress(built, []).step === 'passed' ? context.rebut(attempt.case, built) : UNREBUTTED;
    const audited = rebuttal.changed.length > 0 ? withChangedVerdict(built, FAILED_ONCE, rebuttal.changed) : built;
    const findings = judgeFindings(track, rulings, attempt.case, audited);
    const counted = built === patch && index < scoringOf(track).patchesPerCase;
    return { name: patch.name, built, findings, counted, rebuttal, progress: patchProgress(built, findings) };
  });
  const progressOfCounted = examined.filter(({ counted }) => counted).map(({ progress }) => progress);
  const ofOwnTests = endingOf(track, mishap, progressOfCounted);
  const awaitsChecker = examined.some(
    (each) => each.counted && each.progress.step === 'passed' && each.rebuttal.isUnchecked,
  );
  const ending = awaitsChecker && ofOwnTests.outcome === 'judged' ? UNCHECKED : ofOwnTests;

  const hasLabels = earnsByPatch(track, ending);

  const verdicts = examined.map(({ name, built, findings, counted, progress, rebuttal: faced }): PatchVerdict => {
    const reached = hasLabels ? LABEL_OF_STEP[progress.step] : null;
    const rebuttal = reached === 'high-quality' ? faced : UNREBUTTED;
    const label = rebuttal.killed || rebuttal.isUnchecked ? 'correct' : reached;
    // Until the checker answers, the patch earns what a refusal would, so that crashing the checker gains nothing.
    const earnsAs = hasLabels && progress.step === 'unchecked' ? LABEL_OF_STEP[progress.ifRefused] : label;
    const audit = auditVerdict(built, findings);
    return {
      name,
      label: rebuttal.isUnchecked ? null : label,
      points: earnsAs === null ? null : track.points[earnsAs],
      audit,
      audited: built.applied !== null || audit !== 'pass',
      findings,
      failure: rebuttal.isUnchecked ? UNCHECKED.failure : progress.failure,
      counted,
      awaitedTests: rebuttal.awaited,
    };
  });
  return { outcome: ending.outcome, failure: ending.failure, patches: verdicts };
}
