import type { AttemptView } from '../../../src-main/api/index.ts';
import type { AttemptFacts, PatchFacts, StageName } from '../../../src-main/model/index.ts';

/** What the evidence tabs show. */
export interface Focus {
  stage: StageName | null;
  /** An index into the attempt's patches. */
  patch: number;
  tab: string;
  /** A stage's own log, or the patch's build log. */
  log: StageName | 'build';
}

function failsTests({ suites }: PatchFacts): boolean {
  return Boolean(suites.public?.failure ?? suites.private?.failure);
}

/** The evidence that says most about a stage. */
export function focusOnStage({ patches }: AttemptFacts, stage: StageName, patch: number): Focus {
  const chosen = patches[patch];
  if (stage === 'apply-and-audit' && chosen !== undefined) return { stage, patch, tab: 'patch', log: stage };
  if (stage !== 'run-build' || !chosen?.build) return { stage, patch, tab: 'logs', log: stage };
  return { stage, patch, tab: failsTests(chosen) ? 'tests' : 'logs', log: 'build' };
}

/** The first stage that failed, with the patch that failed in it; else a failed adversarial test; else the first patch. */
export function openingFocus({ attempt: { facts }, adversarial }: AttemptView): Focus {
  const stage = facts.stages.find(({ status }) => status === 'failed')?.name;
  if (stage === undefined) {
    const rebutted = adversarial.findIndex(({ failed }) => failed.length > 0);
    if (rebutted >= 0) return { stage: null, patch: rebutted, tab: 'tests', log: 'build' };
    return facts.patches.length > 0
      ? { stage: null, patch: 0, tab: 'patch', log: 'build' }
      : focusOnStage(facts, 'collect-output', 0);
  }
  const culprit = facts.patches.findIndex((patch) =>
    stage === 'run-build'
      ? Boolean(patch.build?.failure) || failsTests(patch)
      : patch.refusal !== null || patch.findings.some(({ severity }) => severity === 'reject'),
  );
  // An organizer fault belongs to no patch, and only the stage's own log tells of it.
  if (facts.mishap?.kind === 'organizer-fault') return { stage, patch: 0, tab: 'logs', log: stage };
  return focusOnStage(facts, stage, Math.max(0, culprit));
}
