import { OrganizerFault, type Hash } from '../lib/index.ts';
import {
  kindOf,
  MIB,
  readJson,
  resolveLimits,
  SUITES,
  type Blobs,
  type Calibration,
  type CaseVersion,
  type LimitUse,
  type SetAsideTest,
  type SuiteName,
  type TestResult,
  type Track,
} from '../model/index.ts';
import { buildsOnDisk } from '../trial/index.ts';

/** Null if the stored file is lost or damaged. The ranking must still open then, and the next run makes the file again. */
export function unlessLost<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof OrganizerFault) return null;
    throw error;
  }
}

function readResults(blobs: Blobs, results: Hash): TestResult[] {
  return unlessLost(() => readJson(blobs, results) as TestResult[]) ?? [];
}

function idsSetAside(setAside: readonly SetAsideTest[], suite: SuiteName): Set<string> {
  return new Set(setAside.flatMap((test) => (test.suite === suite ? test.id : [])));
}

/** Whether the reference passes a private test that counts. Null if no reference has run the private tests. */
export function passesPrivateTest(blobs: Blobs, { reference, setAside }: Calibration): boolean | null {
  const facts = reference[0]?.suites.private;
  if (!facts) return null;
  const left = idsSetAside(setAside, 'private');
  if (facts.passed > left.size) return true;
  return readResults(blobs, facts.results).some(({ id, status }) => status === 'passed' && !left.has(id));
}

const sum = (figures: number[]): number => figures.reduce((total, each) => total + each, 0);
const most = (figures: number[]): number => figures.reduce((a, b) => Math.max(a, b), 0);

/** The limits of which the reference needs over half. A right patch that is a little slower may run into them. */
export function findTightLimits(
  blobs: Blobs,
  version: CaseVersion,
  track: Track,
  { reference, venue, setAside }: Calibration,
): (LimitUse & { asSet: number })[] {
  const limits = resolveLimits(track.limits, version.settings.limits);
  const factor = venue.emulated ? track.emulation_factor : 1;
  const harmlessSeconds = (Math.min(limits.test_seconds, limits.suite_seconds) * factor) / 2;
  const times = SUITES.flatMap((suite) =>
    reference.flatMap(({ suites: { [suite]: facts } }) => {
      // Every snapshot asks this of every case, so the results of a quick suite are not even read.
      if (facts === null || facts.seconds <= harmlessSeconds) return [];
      const left = idsSetAside(setAside, suite);
      const own = readResults(blobs, facts.results).filter((test) => kindOf(test).timeLimit === 'test_seconds');
      return {
        test: most(own.map(({ id, seconds }) => (left.has(id) ? 0 : (seconds ?? 0)))),
        suite: facts.seconds - sum(own.map(({ seconds }) => seconds ?? 0)),
      };
    }),
  );
  // The kernel's cache of a tree on disk raises the peak to any limit, so that peak is no need.
  const peaks = buildsOnDisk(limits) ? [] : reference.map(({ build }) => (build.peakMemoryBytes ?? 0) / MIB);
  const needs = [
    ['build_seconds', most(reference.map(({ build }) => build.seconds)), factor],
    ['test_seconds', most(times.map(({ test }) => test)), factor],
    ['suite_seconds', most(times.map(({ suite }) => suite)), factor],
    ['memory_mb', most(peaks), 1],
  ] as const;
  return needs
    .map(([name, needed, scale]) => ({ name, needed, limit: limits[name] * scale, asSet: limits[name] }))
    .filter(({ needed, limit }) => needed > limit / 2);
}
