import type { AdversarialResult, Calibration, Failure, PatchFacts } from '../../model/index.ts';
import { failureOfTrial, mayPass } from '../../trial/index.ts';
import type { CaseUnderReview, Found, WeaknessKind } from './weakness-kind.ts';

/** One for each change, so that an acceptance does not cover a patch that comes later. */
function onEachChange(patches: readonly PatchFacts[], describe: (patch: PatchFacts) => string | null): Found[] {
  const found = new Map<string, Found>();
  for (const patch of patches) {
    const [{ applied, build }, message] = [patch, describe(patch)];
    if (message === null || applied === null || build === null) continue;
    const log = { title: "The patch's build", blob: build.log };
    found.set(applied.change, { subject: applied.change, message, log });
  }
  return [...found.values()];
}

const CRASHED =
  'A repair crashed under emulation in every try, and no reference shows that the emulator can build this case.';

function describeFailureUnderLoad({ build, suites }: PatchFacts): string | null {
  const failure = build && failureOfTrial({ build, suites });
  return failure?.underLoad
    ? `A patch failed while other programs took much of its time, also with the engine to itself. ${failure.message}`
    : null;
}

/** If each failure of the unpatched program is in doubt, the program may be right, and the case would then be void. */
function findUnpatchedInDoubt(calibration: Calibration | null, mark: keyof Failure, when: string): Found[] {
  if (calibration?.fault !== null) return [];
  const { build, suites } = calibration.asItStands;
  const failures = [build, suites.public, suites.private].flatMap((facts) => facts?.failure ?? []);
  const first = failures.find((failure) => failure[mark]);
  if (first === undefined || !failures.every(mayPass)) return [];
  const message = `The unpatched program failed only ${when}, so the case may be void. ${first.message}`;
  return [{ subject: 'as it stands', message, log: { title: 'The build as it stands', blob: build.log } }];
}

export const findUnpatchedUnderLoad = (calibration: Calibration | null): Found[] =>
  findUnpatchedInDoubt(calibration, 'underLoad', 'while other programs took much of its time');

const wasKilled = (
  { killsInDoubt = [] }: CaseUnderReview,
  patch: PatchFacts,
  how: AdversarialResult['doubt'],
): boolean => killsInDoubt.some(({ buildKey, doubt }) => buildKey === patch.buildKey && doubt === how);

function describeMemoryKill({ build, suites }: PatchFacts): string | null {
  const failure = build && failureOfTrial({ build, suites });
  return failure?.mayBeMachineMemory
    ? `A patch failed after a kill for memory. Its tree is on disk, so nothing shows whether its own memory ran out or the machine's. ${failure.message}`
    : null;
}

const KILLED_FOR_MEMORY =
  "A patch failed an accepted adversarial test after a kill for memory. Its tree is on disk, so nothing shows whether its own memory ran out or the machine's. To run the test again, undo its acceptance and use `rebuttal check --rerun`.";

function describeDecimalComma({ build, suites }: PatchFacts): string | null {
  const failure = build && failureOfTrial({ build, suites });
  return failure?.dependsOnComma ? `A patch failed by one reading of a comma. ${failure.message}` : null;
}

const KILLED_BY_COMMA =
  'A patch failed an accepted adversarial test. Whether its output is right depends on whether a comma is a decimal comma.';

/** Failures that the organizer's side may have caused. They count as they ran until an organizer decides. */
export const FAILURES_IN_DOUBT: Record<string, WeaknessKind> = {
  'crash-under-emulation': {
    title: 'Crashes under emulation',
    when: "The case has no reference and a patch's emulated build crashes in every try; each distinct patch is listed.",
    advice: 'It counts as a failed build, but the emulator may be to blame. Rerun on a native engine, or accept it.',
    find: ({ patches }) => onEachChange(patches, ({ mayBeEmulator }) => (mayBeEmulator ? CRASHED : null)),
  },
  'failed-under-load': {
    title: 'Failed under load',
    when: 'A patch or the unpatched program failed while other programs took its CPU; each distinct patch is listed.',
    advice: "A time limit of the test's own may be to blame. Rejudge the case on a quiet machine, or accept it.",
    find: ({ calibration, patches }) => [
      ...findUnpatchedUnderLoad(calibration),
      ...onEachChange(patches, describeFailureUnderLoad),
    ],
  },
  'memory-kill-on-disk': {
    title: 'Killed for memory, with a tree on disk',
    when: 'A patch failed after a kill for memory, with its tree on disk.',
    advice: 'It counts as a failure, but the machine may be to blame. Rejudge the case with --jobs 1, or accept it.',
    find: (review) =>
      onEachChange(
        review.patches,
        (patch) => describeMemoryKill(patch) ?? (wasKilled(review, patch, 'memory-kill') ? KILLED_FOR_MEMORY : null),
      ),
  },
  'decimal-comma': {
    title: 'A decimal comma, or a list',
    when: 'Whether an output is right depends on whether a comma is a decimal comma.',
    advice: 'It counts as a failure. If the output is right, give the case a checker. Otherwise, accept it.',
    find: (review) => [
      ...findUnpatchedInDoubt(review.calibration, 'dependsOnComma', 'by one reading of a comma'),
      ...onEachChange(
        review.patches,
        (patch) => describeDecimalComma(patch) ?? (wasKilled(review, patch, 'decimal-comma') ? KILLED_BY_COMMA : null),
      ),
    ],
  },
};
