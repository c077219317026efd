import { OrganizerFault } from '../../lib/index.ts';
import type { Tree, TrialFacts } from '../../model/index.ts';
import type { Context, PreparedCase } from '../context.ts';
import { referenceTree } from '../reference-tree.ts';
import { runTrial, type TrialPlan } from '../trial.ts';
import { PAUSE_SECONDS, redoneAfterPause } from './pauses.ts';

const CRASH =
  /qemu[\w-]*: (uncaught target signal|fatal)|internal compiler error|Segmentation fault|Illegal instruction/;
const RERUNS = 2;

/** A failure or a build time from across a pause of the judge proves nothing. */
function runUnpausedTrial(...request: Parameters<typeof runTrial>): Promise<TrialFacts> {
  return redoneAfterPause(
    () => runTrial(...request),
    ({ build, suites }) =>
      build.seconds >= PAUSE_SECONDS || [build, suites.public, suites.private].some((facts) => facts?.failure),
  );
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
    // The patch chose how the cache is used, and must have no say in whether the reference builds.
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
