import type { AttemptFacts, Failure, PatchFacts, SuiteFacts } from '../../model/index.ts';

export const WITHHELD = 'Withheld.';

function withoutMessage<Item extends Failure>(failure: Item | null): Item | null {
  return failure && { ...failure, message: WITHHELD };
}

function redactSuite(suite: SuiteFacts | null): SuiteFacts | null {
  return suite && { ...suite, failure: withoutMessage(suite.failure) };
}

function redactPatch(patch: PatchFacts, at: number, patches: readonly PatchFacts[]): PatchFacts {
  const original = patches.findIndex(({ name }) => name === patch.duplicateOf);
  return {
    name: `patch-${at + 1}`,
    submitted: patch.submitted,
    notes: [],
    refusal: withoutMessage(patch.refusal),
    applied: patch.applied,
    duplicateOf: original === -1 ? null : `patch-${original + 1}`,
    findings: patch.findings.map(({ rule, severity, side, occasions }) => ({
      rule,
      severity,
      side,
      path: null,
      line: null,
      message: WITHHELD,
      ...(occasions && { occasions }),
    })),
    buildKey: patch.buildKey,
    build: patch.build && {
      ...patch.build,
      failure: withoutMessage(patch.build.failure),
      method: null,
      whyEmulated: undefined,
    },
    suites: { public: redactSuite(patch.suites.public), private: redactSuite(patch.suites.private) },
    reused: patch.reused,
    writtenAtSeconds: patch.writtenAtSeconds,
  };
}

/** Keeps codes, figures and hashes. Any free text could quote a private test, a hidden case or a team. */
export function redactFacts({ stages, mishap, patches, usage, venue, protocol }: AttemptFacts): AttemptFacts {
  return {
    stages: stages.map((stage) => ({ ...stage, failure: withoutMessage(stage.failure) })),
    mishap: withoutMessage(mishap),
    patches: patches.map(redactPatch),
    notes: [],
    usage: { ...usage, methods: {} },
    transcript: null,
    venue: venue && { ...venue, engine: WITHHELD, image: WITHHELD },
    ...(protocol !== undefined && { protocol }),
  };
}
