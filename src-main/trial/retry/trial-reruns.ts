import { OrganizerFault } from '../../lib/index.ts';
import type { Tree, TrialFacts } from '../../model/index.ts';
import type { Context, PreparedCase } from '../context.ts';
import { referenceTree } from '../reference-tree.ts';
import { runTrial, type TrialPlan } from '../trial.ts';
import { PAUSE_SECONDS, redoneAfterPause } from './pauses.ts';

const CRASH =
  /qemu[\w-]*: (uncaught target signal|fatal)|internal compiler error|Segmentation fault|Illegal instruction/;
const RERUNS = 2;

/** Repeats a trial if the judge was paused during it, since a failure or a build time would then prove nothing. */
function runUnpausedTrial(...request: Parameters<typeof runTrial>): Promise<TrialFacts> {
  return redoneAfterPause(
    () => runTrial(...request),
    ({ build, suites }) =>
      build.seconds >= PAUSE_SECONDS || [build, suites.public, suites.private].some((facts) => facts?.failure),
  );
}

function mayBeEmulatorCrash({ store }: Context, { image }: PreparedCase, { build }: TrialFacts): boolean {
  if (!image.emulated || build.failure?.reason !== 'build-failed') return false;
  return (build.exitCode ?? 0) > 128 || CRASH.test(store.blobs.read(build.log).toString('latin1'));
}

/**
 * Runs a trial, and repeats it after a pause of the judge or a possible crash of the emulator. Anyone can print the
 * words of a crash, so such a log earns only reruns. The emulator is blamed only if the reference then fails to build
 * as well.
 */
export async function runTrialWithReruns(
  context: Context,
  prepared: PreparedCase,
  tree: Tree,
  plan: TrialPlan,
): Promise<TrialFacts> {
  let trial = await runUnpausedTrial(context, prepared, tree, plan);
  for (let rerun = 0; rerun < RERUNS && mayBeEmulatorCrash(context, prepared, trial); rerun += 1) {
    trial = await runUnpausedTrial(context, prepared, tree, plan);
    const reference = mayBeEmulatorCrash(context, prepared, trial)
      ? referenceTree(context.store.blobs, prepared.version)
      : null;
    if (reference === null) continue;
    // Without ccache: its mode depends on the patch, which must have no say in whether the reference builds.
    const beside = await runUnpausedTrial(context, prepared, reference, { ...plan, suites: [], ccache: undefined });
    if (beside.build.failure !== null) {
      throw new OrganizerFault(
        'emulator-crash',
        'The reference no longer builds under emulation either. Update QEMU, or use a native engine.',
      );
    }
  }
  return trial;
}
