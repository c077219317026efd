import type { Calibration, CaseVersion, Limits, TestSets, Track, RunEnvironment } from '../model/index.ts';
import type { Image, Runner } from '../sandbox/index.ts';
import type { Store } from '../store/index.ts';
import type { ActivityHandle } from './activities.ts';

/** What one piece of work has at hand. */
export interface Context {
  store: Store;
  runner: Runner;
  signal: AbortSignal;
  activity: ActivityHandle;
  /** Whether more work on the same case is likely to need a sandbox next. */
  isFollowed?: () => boolean;
}

/** A case with its image. */
export interface PreparedCase {
  version: CaseVersion;
  track: Track;
  /** With the times of the build and the tests already multiplied under emulation. */
  limits: Limits;
  image: Image;
  tests: TestSets;
  venue: RunEnvironment;
}

/** A case that is fit to judge teams. */
export interface CalibratedCase extends PreparedCase {
  calibration: Calibration;
}
