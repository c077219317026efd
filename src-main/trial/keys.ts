import { AUDIT_VERSION } from '../audit/index.ts';
import { hashValue, type Hash } from '../lib/index.ts';
import {
  caseAffecting,
  inReleasedOrder,
  limitsAffecting,
  PROTOCOL,
  trackAffecting,
  unlessEmpty,
  type Calibration,
  type SuiteName,
  type Track,
  type TreeRef,
} from '../model/index.ts';
import { allowsCompilerCache } from './build/compiler-cache.ts';
import type { CalibratedCase, PreparedCase } from './context.ts';
import { usesNativeCompilers } from './native/native-compilers.ts';

// Keys are made of content and never of names, so equal work is done once whoever asks for it.
// Which settings enter a key follows from what each declares in model/settings.

export function buildKey(prepared: PreparedCase, tree: TreeRef): Hash {
  const { version, track, limits, image, venue, crossArchitectures = [] } = prepared;
  return hashValue({
    protocol: PROTOCOL,
    trees: [version.source.content, tree.content],
    recipe: caseAffecting(version.settings, 'build'),
    venue: [venue.runner, image.id, image.arch],
    limits: limitsAffecting(limits, 'build'),
    track: unlessEmpty(trackAffecting(track, 'build')),
    cross: crossArchitectures.length > 0 ? crossArchitectures : undefined,
  });
}

/** How a case's tests are run and compared. */
export function testingKey({ version, track, limits }: PreparedCase): Hash {
  const { checker } = version.settings;
  return hashValue({
    how: { ...caseAffecting(version.settings, 'tests'), checker: checker && [checker, version.extras.content] },
    limits: limitsAffecting(limits, 'tests'),
    track: unlessEmpty(trackAffecting(track, 'tests')),
  });
}

export function suiteKey(calibrated: CalibratedCase, build: Hash, suite: SuiteName): Hash {
  const { setAside, expected } = calibrated.calibration;
  const setAsideIds = setAside.filter((test) => test.suite === suite).map(({ id }) => id);
  return hashValue([
    build,
    testingKey(calibrated),
    suite,
    calibrated.version.tests[suite],
    setAsideIds,
    expected[suite],
  ]);
}

export function calibrationKey(prepared: PreparedCase): Hash {
  const { hash, source } = prepared.version;
  const ofTrack = inReleasedOrder(trackAffecting(prepared.track, 'calibration'), ['compiler_cache']);
  // The control has no part in this key, so that a pinned calibration is found even without the control's image.
  const build = buildKey({ ...prepared, crossArchitectures: [] }, source);
  return hashValue([hash, build, testingKey(prepared), ...ofTrack]);
}

/** What the engine and this evaluator contribute to an attempt. */
export function environmentKey(calibrated: CalibratedCase): Hash {
  return environmentOf(calibrationKey(calibrated), calibrated.calibration, calibrated.track);
}

/** The environment key from a stored calibration and its key. This needs no engine. */
export function environmentOf(
  key: Hash,
  calibration: Calibration,
  track: Track,
  auditVersion: number = AUDIT_VERSION,
): Hash {
  const { setAside, expected, compilerCache, control } = calibration;
  const setAsideIds = setAside.map(({ suite, id }) => [suite, id]);
  const usesCompilerCache = compilerCache !== undefined && allowsCompilerCache(track);
  const ofControl = control?.failure === null ? [control.venue.image, control.crossArchitectures] : [];
  const ofCompilers = usesNativeCompilers(calibration, track) ? ['native-compilers'] : [];
  return hashValue([key, setAsideIds, expected, usesCompilerCache, auditVersion, ...ofControl, ...ofCompilers]);
}
