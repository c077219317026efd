import type { Hash } from '../lib/index.ts';
import type { Failure, Tree } from '../model/index.ts';
import {
  buildTree,
  inNativeImage,
  nativeImageOf,
  refuseFailureUnderLoad,
  runTries,
  withWorkbench,
  type Context,
  type PreparedCase,
  type TryState,
  type Workbench,
} from '../trial/index.ts';

/** A tree that built before does not now. No test has entered its sandbox yet, so none is to blame. */
export class RebuildFailed extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.message);
    this.failure = failure;
  }
}

/** Builds, in a fresh sandbox, a tree that is known to build. */
export async function withBuilt<Result>(
  context: Context,
  prepared: PreparedCase,
  { tree, testCount }: { tree: Tree; testCount: number },
  use: (bench: Workbench) => Promise<Result>,
): Promise<Result> {
  // The tree may have built, or met its limit, only with native compilers.
  const caseFor = (turn: TryState): PreparedCase =>
    turn.follows('slow-under-emulation') || turn.follows('rebuild') ? inNativeImage(prepared) : prepared;
  const once = (turn: TryState): Promise<{ result: Result } | { failure: Failure; log: Hash }> =>
    withWorkbench(context, caseFor(turn), testCount, async (bench) => {
      const { failure, log } = await buildTree(bench, tree);
      refuseFailureUnderLoad(failure);
      const { rebuild } = bench;
      bench.rebuild = async (): Promise<null> => {
        const failedAgain = await rebuild?.();
        refuseFailureUnderLoad(failedAgain ?? null);
        if (failedAgain) throw new RebuildFailed(failedAgain);
        return null;
      };
      return failure === null ? { result: await use(bench) } : { failure, log };
    });
  const ended = await runTries(context, once, {
    inResult: (each, turn) => {
      if (!('failure' in each)) return null;
      const isSlow =
        nativeImageOf(prepared) !== null && each.failure.reason === 'timeout' && !turn.follows('slow-under-emulation');
      return { cause: isSlow ? 'slow-under-emulation' : 'rebuild', ...each };
    },
  });
  if ('failure' in ended) throw new RebuildFailed(ended.failure);
  return ended.result;
}
