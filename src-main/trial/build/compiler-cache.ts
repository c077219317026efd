import type { Hash } from '../../lib/index.ts';
import {
  loadTree,
  type Calibration,
  type CompilerCache,
  type Track,
  type Tree,
  type TrialFacts,
} from '../../model/index.ts';
import type { Context, PreparedCase } from '../context.ts';
import { nativeImageOf } from '../native/native-compilers.ts';
import { runTries, type Setback, type TryState } from '../retry/run-tries.ts';
import { failureOfTrial, keepingTries, runTrialWithReruns } from '../retry/trial-reruns.ts';
import { runTrial, type TrialPlan } from '../trial.ts';

// A smaller source compiles too quickly to gain from a cache. Either figure is enough, since a package's C files may
// lie in an archive.
const LEAST_SOURCE = { cFiles: 10, bytes: 64 * 1024 };
const C_SOURCE = /\.(c|cc|cpp|cxx|h|hh|hpp|hxx)$/i;
// ccache does not see what the assembler's own `.include` reads.
const ASSEMBLY = /\.(s|asm|inc|mac)$/i;
// The cache uses some of a sandbox's time and memory, so it can make a build hit a limit. It cannot cause these
// failures.
const PLAIN_FAILURES = new Set(['build-failed', 'missing-artifact', 'wrong-architecture', 'wrong-output']);

const MAY_BE_SLOW = {
  reason: 'timeout' as const,
  message: 'Without the compiler cache, the build might run past its limit.',
};

export function allowsCompilerCache({ compiler_cache, tie_break }: Track): boolean {
  return compiler_cache && !tie_break.includes('build-time');
}

function isWorthCaching({ version, track, venue }: PreparedCase, source: Tree): boolean {
  const bytes = source.reduce((sum, entry) => sum + (entry.kind === 'file' ? entry.bytes : 0), 0);
  // The host runner's folders have another path each time.
  const isPossible = allowsCompilerCache(track) && version.settings.build !== undefined && venue.runner !== 'host';
  const cFiles = source.filter(({ path }) => C_SOURCE.test(path)).length;
  return isPossible && (cFiles >= LEAST_SOURCE.cFiles || bytes >= LEAST_SOURCE.bytes);
}

/**
 * Tries a case with no patch, and keeps the compiler cache that this build fills. The reference's build never adds to
 * the cache: every entry's build can read the cache, and would find the fix there.
 */
export async function tryAsItStands(
  context: Context,
  prepared: PreparedCase,
  plan: TrialPlan,
): Promise<Pick<Calibration, 'asItStands' | 'compilerCache'>> {
  const source = loadTree(context.store.blobs, prepared.version.source);
  const withoutCache = (): Promise<TrialFacts> => runTrialWithReruns(context, prepared, source, plan);
  if (!isWorthCaching(prepared, source)) return { asItStands: await withoutCache() };
  const fills: (Hash | null)[] = [];
  const ccache = { mode: 'fill', onFilled: (blob: Hash | null): void => void fills.push(blob) } as const;
  const filling = await keepingTries(context, (inner) => runTrial(inner, prepared, source, { ...plan, ccache }));
  const blob = fills.at(-1) ?? null;
  const { failure, seconds } = filling.build;
  // A failed build is repeated without ccache, because agents are shown its log. Under emulation it is repeated in any
  // case, as the failure may be the emulator's crash.
  const isPlain = failure === null || (fills.length === 0 && !prepared.image.emulated);
  return {
    asItStands: isPlain ? filling : await withoutCache(),
    compilerCache:
      blob === null ? undefined : { blob, seconds, ...(filling.build.nativeCompilers && { isNative: true }) },
  };
}

/** The paths that differ, and whether each is only a C file with other content. */
function compareTrees(source: Tree, tree: Tree): { paths: string[]; onlyEditsC: boolean } {
  const contents = (entries: Tree): Map<string, string> =>
    new Map(entries.map((entry) => [entry.path, entry.kind === 'file' ? entry.blob : JSON.stringify(entry)]));
  const [before, after] = [contents(source), contents(tree)];
  const paths = [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => before.get(path) !== after.get(path),
  );
  return { paths, onlyEditsC: paths.every((path) => C_SOURCE.test(path) && before.has(path) && after.has(path)) };
}

/** Whether the reference got further without the cache than with it. Then the cache is of no use on this case. */
function harmedReference(calibration: Calibration | null): boolean {
  const first = calibration?.reference[0];
  const cached = first?.tries?.find(({ cause }) => cause === 'compiler-cache')?.trial;
  if (first === undefined || cached === undefined) return false;
  const progress = ({ build, suites }: TrialFacts): string =>
    [build.failure === null, suites.public?.passed, suites.private?.passed].join();
  return progress(cached) !== progress(first);
}

/**
 * Runs a trial with the compiler cache, and again without it if the cache could have decided the result. A failure with
 * the cache stays on record, so that a flaky patch gains nothing by the second try.
 */
export async function runTrialWithCompilerCache(
  context: Context,
  prepared: PreparedCase,
  tree: Tree,
  { cache, ...plan }: TrialPlan & { cache: CompilerCache | undefined },
): Promise<TrialFacts> {
  const { blobs } = context.store;
  const withoutCache = (): Promise<TrialFacts> => runTrialWithReruns(context, prepared, tree, plan);
  if (cache === undefined || !allowsCompilerCache(prepared.track) || !blobs.has(cache.blob)) return withoutCache();
  if (cache.isNative && nativeImageOf(prepared) === null) return withoutCache();
  const { paths, onlyEditsC } = compareTrees(loadTree(blobs, prepared.version.source), tree);
  if (harmedReference(plan.calibration) || paths.some((path) => ASSEMBLY.test(path))) return withoutCache();
  // A patch that does more than edit C files might add a header that hides a cached one, so ccache must then
  // preprocess.
  const ccache = { mode: onlyEditsC ? 'direct' : 'preprocess', blob: cache.blob } as const;
  const referencePassedWithIt = plan.calibration?.reference[0]?.build.compilerCache ?? false;
  const findDoubt = (trial: TrialFacts): Setback | null => {
    const failure = failureOfTrial(trial);
    const wouldBeInTime = trial.build.seconds + cache.seconds <= prepared.limits.build_seconds;
    if (failure === null) return wouldBeInTime ? null : { cause: 'slow-without-cache', failure: MAY_BE_SLOW, trial };
    const stands = wouldBeInTime && onlyEditsC && referencePassedWithIt && PLAIN_FAILURES.has(failure.reason);
    return stands ? null : { cause: 'compiler-cache', failure, trial };
  };
  const isCached = (turn: TryState): boolean => !turn.follows('compiler-cache') && !turn.follows('slow-without-cache');
  return keepingTries(context, (inner) =>
    runTries(inner, (turn) => runTrialWithReruns(inner, prepared, tree, isCached(turn) ? { ...plan, ccache } : plan), {
      inResult: ({ build, suites }, turn) => (isCached(turn) ? findDoubt({ build, suites }) : null),
    }),
  );
}
