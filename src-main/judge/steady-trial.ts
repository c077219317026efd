import { OrganizerFault } from '../model/errors.ts';
import type { TrialFacts } from '../model/facts.ts';
import type { Tree } from '../model/tree.ts';
import type { Context, PreparedCase } from './context.ts';
import { noticingPauses } from './pauses.ts';
import { referenceTree } from './reference-tree.ts';
import { runTrial, type TrialPlan } from './trial.ts';

const CRASH =
  /qemu[\w-]*: (uncaught target signal|fatal)|internal compiler error|Segmentation fault|Illegal instruction/;
const RERUNS = 2;
const PAUSE_SECONDS = 3;

/** The clocks run on while the judge stands still, so a failure or a build time from across a pause proves nothing. */
async function runUnpausedTrial(...request: Parameters<typeof runTrial>): Promise<TrialFacts> {
  for (let rerun = 0; ; rerun += 1) {
    const { result, pauseSeconds } = await noticingPauses(() => runTrial(...request));
    const { build, suites } = result;
    const hasFailed = [build, suites.public, suites.private].some((facts) => facts?.failure);
    const isSpoilt = pauseSeconds >= PAUSE_SECONDS && (hasFailed || build.seconds >= PAUSE_SECONDS);
    if (!isSpoilt || rerun === RERUNS) return result;
  }
}

function isDoubtful({ store }: Context, { image }: PreparedCase, { build }: TrialFacts): boolean {
  if (!image.emulated || build.failure?.reason !== 'build-failed') return false;
  return (build.exitCode ?? 0) > 128 || CRASH.test(store.blobs.read(build.log).toString('latin1'));
}

/**
 * An emulator can crash a compiler at random. A log that looks like it earns only reruns, since anyone can print
 * those words; the emulator is blamed only if the reference, built beside it, fails as well.
 */
export async function runSteadyTrial(
  context: Context,
  prepared: PreparedCase,
  tree: Tree,
  plan: TrialPlan,
): Promise<TrialFacts> {
  let trial = await runUnpausedTrial(context, prepared, tree, plan);
  for (let rerun = 0; rerun < RERUNS && isDoubtful(context, prepared, trial); rerun += 1) {
    trial = await runUnpausedTrial(context, prepared, tree, plan);
    const reference = isDoubtful(context, prepared, trial)
      ? referenceTree(context.store.blobs, prepared.version)
      : null;
    if (reference === null) continue;
    const beside = await runUnpausedTrial(context, prepared, reference, { ...plan, suites: [] });
    if (beside.build.failure !== null) {
      throw new OrganizerFault(
        'emulator-crash',
        'The reference no longer builds under emulation either. Update QEMU, or use a native engine.',
      );
    }
  }
  return trial;
}
