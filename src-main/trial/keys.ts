import { AUDIT_VERSION } from '../audit/index.ts';
import { hashValue, type Hash } from '../lib/index.ts';
import { PROTOCOL, type Calibration, type SuiteName, type Track, type TreeRef } from '../model/index.ts';
import { allowsCompilerCache } from './build/compiler-cache.ts';
import type { CalibratedCase, PreparedCase } from './context.ts';

// Keys are made of content and never of names, so equal work is done once whoever asks for it.

export function buildKey({ version, limits, image, venue }: PreparedCase, tree: TreeRef): Hash {
  const { build, artifacts } = version.settings;
  const { build_seconds, memory_mb, cpus, processes, disk_mb, output_mb, log_mb } = limits;
  return hashValue({
    protocol: PROTOCOL,
    trees: [version.source.content, tree.content],
    recipe: { build, artifacts },
    venue: [venue.runner, image.id, image.arch],
    limits: { build_seconds, memory_mb, cpus, processes, disk_mb, output_mb, log_mb },
  });
}

/** How a case's tests are run and compared. */
export function testingKey({ version, limits }: PreparedCase): Hash {
  const { run, compare, tolerance, checker, suite } = version.settings;
  const { test_seconds, suite_seconds, test_output_mb } = limits;
  return hashValue({
    how: { run, compare, tolerance, suite, checker: checker && [checker, version.extras.content] },
    limits: { test_seconds, suite_seconds, test_output_mb },
  });
}

export function suiteKey(calibrated: CalibratedCase, build: Hash, suite: SuiteName): Hash {
  const { setAside, expected } = calibrated.calibration;
  const left = setAside.filter((test) => test.suite === suite).map(({ id }) => id);
  return hashValue([build, testingKey(calibrated), suite, calibrated.version.tests[suite], left, expected[suite]]);
}

export function calibrationKey(prepared: PreparedCase): Hash {
  const { hash, source } = prepared.version;
  return hashValue([hash, buildKey(prepared, source), testingKey(prepared), prepared.track.compiler_cache]);
}

/** What the engine and this evaluator contribute to an attempt. */
export function environmentKey(calibrated: CalibratedCase): Hash {
  return environmentOf(calibrationKey(calibrated), calibrated.calibration, calibrated.track);
}

/** The same for a stored calibration, with no engine at hand. */
export function environmentOf(key: Hash, { setAside, expected, compilerCache }: Calibration, track: Track): Hash {
  const left = setAside.map(({ suite, id }) => [suite, id]);
  const isHelped = compilerCache !== undefined && allowsCompilerCache(track);
  return hashValue([key, left, expected, isHelped, AUDIT_VERSION]);
}
