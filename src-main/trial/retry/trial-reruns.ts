import { OrganizerFault } from '../../lib/index.ts';
import type { Blobs, BuildFacts, EarlierTry, Failure, Tree, TrialFacts } from '../../model/index.ts';
import type { Context, PreparedCase } from '../context.ts';
import { emulating, nativeImageOf } from '../native/native-compilers.ts';
import { referenceTree } from '../reference-tree.ts';
import { runTrial, type TrialPlan } from '../trial.ts';
import { redoneAfterPause } from './pauses.ts';
import { runTries } from './run-tries.ts';

const CRASH =
  /qemu[\w-]*: (uncaught target signal|fatal)|QEMU internal SIG|internal compiler error|Segmentation fault|Illegal instruction/;
// A native tool's launcher is one more process, and holds the tool's output in /tmp.
const LACK_OF_ROOM = new Set(['out-of-memory', 'process-limit', 'disk-limit']);

export function failureOfTrial({ build, suites }: TrialFacts): Failure | null {
  return build.failure ?? suites.public?.failure ?? suites.private?.failure ?? null;
}

/** Runs a trial, and stores with its facts the tries that came before. */
export async function keepingTries(
  context: Context,
  run: (context: Context) => Promise<TrialFacts>,
): Promise<TrialFacts> {
  const tries: EarlierTry[] = [];
  const onTry = (earlier: EarlierTry): void => {
    tries.push(earlier);
    context.onTry?.(earlier);
  };
  const trial = await run({ ...context, onTry });
  return tries.length === 0 ? trial : { ...trial, tries };
}

/** A pause spoils a failure, and the time of a build that it may have fallen in, if that time breaks ties. */
function runUnpausedTrial(context: Context, prepared: PreparedCase, tree: Tree, plan: TrialPlan): Promise<TrialFacts> {
  return redoneAfterPause(
    context,
    (inner) => runTrial(inner, prepared, tree, plan),
    (trial, pauseSeconds) => {
      const isMistimed = prepared.track.tie_break.includes('build-time') && trial.build.seconds >= pauseSeconds;
      const failure = failureOfTrial(trial);
      if (failure !== null && failure.reason !== 'timeout') return { cause: 'failed-in-pause', trial };
      return isMistimed || failure !== null ? { trial } : null;
    },
  );
}

export function showsCrash(blobs: Blobs, { exitCode, log }: BuildFacts): boolean {
  return (exitCode ?? 0) > 128 || CRASH.test(blobs.read(log).toString('latin1'));
}

function mayBeEmulatorCrash({ store }: Context, { image }: PreparedCase, { build }: TrialFacts): boolean {
  return image.emulated && build.failure?.reason === 'build-failed' && showsCrash(store.blobs, build);
}

/** The emulator is blamed only if the reference fails to build as well. */
async function checkEmulator(context: Context, prepared: PreparedCase, plan: TrialPlan): Promise<void> {
  const reference = referenceTree(context.store.blobs, prepared.version);
  if (reference === null) return;
  // Without ccache: its mode depends on the patch, which must have no say in whether the reference builds.
  const plain = { ...plan, suites: [], ccache: undefined };
  const emulated = emulating(prepared, 'The emulator is being checked.');
  const { build } = await runUnpausedTrial({ ...context, onTry: undefined }, emulated, reference, plain);
  if (build.failure === null) return;
  // The reference may only ever have met its limit with native compilers.
  if (build.failure.reason === 'timeout' && nativeImageOf(prepared) !== null) return;
  const message = 'The reference no longer builds under emulation either. Update QEMU, or use a native engine.';
  throw new OrganizerFault('emulator-crash', message);
}

/** Runs a trial under the retry policy. */
export function runTrialWithReruns(
  outer: Context,
  prepared: PreparedCase,
  tree: Tree,
  plan: TrialPlan,
): Promise<TrialFacts> {
  const emulated = emulating(prepared, 'The build had failed with native compilers, perhaps because of them.');
  // Native compilers may have filled the cache.
  const emulatedPlan = { ...plan, ccache: undefined };
  return keepingTries(outer, (context) =>
    runTries(
      context,
      (turn) =>
        turn.follows('native-compilers')
          ? runUnpausedTrial(context, emulated, tree, emulatedPlan)
          : runUnpausedTrial(context, prepared, tree, plan),
      {
        inResult: async (trial, turn) => {
          const { failure, nativeCompilers } = trial.build;
          if (failure === null) return null;
          const hasCrashed = mayBeEmulatorCrash(context, prepared, trial);
          if (nativeCompilers && (hasCrashed || LACK_OF_ROOM.has(failure.reason)))
            return { cause: 'native-compilers', failure, trial };
          if (!hasCrashed) return null;
          if (turn.follows('emulator-crash')) await checkEmulator(context, prepared, plan);
          return { cause: 'emulator-crash', failure, trial };
        },
      },
    ),
  );
}
