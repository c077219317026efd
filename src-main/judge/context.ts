import type { Calibration, Venue } from '../model/facts.ts';
import type { CaseVersion, TestSets } from '../model/roster.ts';
import type { Track } from '../model/settings/competition.ts';
import type { Limits } from '../model/settings/limits.ts';
import type { Image, Runner } from '../sandbox/sandbox.ts';
import type { Store } from '../store/store.ts';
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
  venue: Venue;
}

/** A case that is fit to judge teams. */
export interface CalibratedCase extends PreparedCase {
  calibration: Calibration;
}
