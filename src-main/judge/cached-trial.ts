import { hasLostNativeCompilers } from '../calibration/index.ts';
import { hashValue, OrganizerFault, type Hash } from '../lib/index.ts';
import {
  isCheckerFailure,
  loadTree,
  type BuildFacts,
  type EarlierTry,
  type SuiteFacts,
  type SuiteName,
  type TreeRef,
  type TrialFacts,
} from '../model/index.ts';
import {
  allowsCompilerCache,
  buildKey,
  runTrialWithCompilerCache,
  suiteKey,
  usesNativeCompilers,
  type CalibratedCase,
  type Context,
} from '../trial/index.ts';
import { workCacheOf, type CacheUse, type WorkCache } from './work-cache.ts';

export interface CachedTrial extends TrialFacts {
  buildKey: Hash;
  reused: boolean;
}

export interface TrialRequest extends CacheUse {
  tree: TreeRef;
  suites: readonly SuiteName[];
}

/** The trials under way, by store and build key. */
const underWay = new Map<string, Promise<unknown>>();

/** Equal trees take turns, so that the second finds the result of the first. */
async function afterEqualTrees<Result>(context: Context, name: string, work: () => Promise<Result>): Promise<Result> {
  for (let other = underWay.get(name); other !== undefined; other = underWay.get(name)) {
    await (context.standBy?.(other) ?? other.catch(() => undefined));
  }
  const mine = work().finally(() => underWay.delete(name));
  underWay.set(name, mine);
  return mine;
}

/** An equal tree shares the earlier tries too, or a second team would escape a changed verdict. */
function triesKey(
  calibrated: CalibratedCase,
  build: Hash,
  { public: shown, private: hidden }: TrialFacts['suites'],
): Hash {
  const last = hidden ? 'private' : shown ? 'public' : null;
  return hashValue(['tries', last === null ? build : suiteKey(calibrated, build, last)]);
}

/** A verdict is reused only with its evidence. */
function areWhole({ store }: Context, ...evidence: Hash[]): boolean {
  try {
    for (const blob of evidence) store.blobs.read(blob);
    return true;
  } catch (error) {
    if (error instanceof OrganizerFault) return false;
    throw error;
  }
}

/** With native compilers, such a build might have ended in time. */
function isEmulatedTimeout({ failure, whyEmulated }: BuildFacts): boolean {
  return failure?.reason === 'timeout' && whyEmulated !== undefined;
}

/** Other teams had native compilers on this case, so their loss must not cost this team its build. */
function checkEqualCompilers(calibrated: CalibratedCase, build: BuildFacts): void {
  if (!isEmulatedTimeout(build) || !hasLostNativeCompilers(calibrated)) return;
  const cause = "The build ran out of time under emulation, and the image with the case's native compilers is gone.";
  throw new OrganizerFault('image-drift', `${cause} Load it again, or run \`check --rerun\`.`);
}

function findTrial(
  context: Context,
  cache: WorkCache,
  calibrated: CalibratedCase,
  key: Hash,
  wanted: readonly SuiteName[],
): TrialFacts | null {
  const build = cache.find<BuildFacts>(key);
  if (build === null || !areWhole(context, build.log, build.artifacts)) return null;
  if (build.compilerCache && !allowsCompilerCache(calibrated.track)) return null;
  const isNativeNow = usesNativeCompilers(calibrated.calibration, calibrated.track);
  if (isNativeNow ? isEmulatedTimeout(build) : build.nativeCompilers) return null;
  const suites: TrialFacts['suites'] = { public: null, private: null };
  for (const name of build.failure === null ? wanted : []) {
    if (calibrated.tests[name] === null) continue;
    const facts = cache.find<SuiteFacts>(suiteKey(calibrated, key, name));
    if (facts === null || !areWhole(context, facts.results)) return null;
    if (isCheckerFailure(facts.failure)) return null;
    suites[name] = facts;
    if (facts.failure !== null) break;
  }
  const tries = cache.find<EarlierTry[]>(triesKey(calibrated, key, suites)) ?? [];
  return { build, suites, ...(tries.length > 0 && { tries }) };
}

/** Builds and tests a team's tree, unless an equal one has been. */
export async function runCachedTrial(
  context: Context,
  calibrated: CalibratedCase,
  request: TrialRequest,
): Promise<CachedTrial> {
  const { store } = context;
  const cache = workCacheOf(store, request);
  const key = buildKey(calibrated, request.tree);
  return afterEqualTrees(context, `${store.folder} ${key}`, async () => {
    context.signal.throwIfAborted();
    const known = request.cache === 'use' ? findTrial(context, cache, calibrated, key, request.suites) : null;
    if (known !== null) return { ...known, buildKey: key, reused: true };
    const { calibration } = calibrated;
    const plan = { suites: request.suites, calibration, cache: calibration.compilerCache };
    const trial = await runTrialWithCompilerCache(context, calibrated, loadTree(store.blobs, request.tree), plan);
    if (request.cache !== 'bypass') {
      checkEqualCompilers(calibrated, trial.build);
      store.connection.change(() => {
        cache.keep(key, trial.build);
        const ofTries = triesKey(calibrated, key, trial.suites);
        // An empty list hides the tries of the work that this trial replaces.
        if (trial.tries ?? request.cacheScope ?? cache.find(ofTries)) cache.keep(ofTries, trial.tries ?? []);
        for (const name of request.suites) {
          if (trial.suites[name] !== null) cache.keep(suiteKey(calibrated, key, name), trial.suites[name]);
        }
      });
    }
    return { ...trial, buildKey: key, reused: false };
  });
}
