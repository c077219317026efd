import type {
  Calibration,
  CaseVersion,
  EarlierTry,
  Failure,
  Limits,
  RunEnvironment,
  TestSets,
  Track,
} from '../model/index.ts';
import type { CpuWatch, Image, Runner } from '../sandbox/index.ts';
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
  /** Runs work with the engine to itself. Absent for work that must not wait, such as a feedback build. */
  alone?: <Result>(work: () => Promise<Result>) => Promise<Result>;
  /** Waits for something that another job holds, without keeping that job from running alone. */
  standBy?: (until: Promise<unknown>) => Promise<void>;
  /** Hears of each try that is followed by another. */
  onTry?: (earlier: EarlierTry) => void;
  /**
   * Set for an agent's feedback build, and is given the watch on each of its execs. Feedback is no verdict, so a
   * step that is late by no more than it lost counts as in time.
   */
  onFeedbackWatch?: (watch: CpuWatch) => void;
}

/** What one build showed about native compilers. */
export interface NativeSamples {
  /** A probe is a build system's test program, and no file of the case. */
  samples: { tool: string; file: string; isSame: boolean; isProbe: boolean }[];
  exceptions: string[];
}

/** The image with native compilers, or why there is none. With `onSamples`, builds compare some files with emulation. */
export type NativeUse = { image: Image; onSamples?: (found: NativeSamples) => void } | { whyNot: string };

/** A case with its image. */
export interface PreparedCase {
  version: CaseVersion;
  track: Track;
  /** With the times of the build and the tests already multiplied under emulation. */
  limits: Limits;
  image: Image;
  /** Only trials use native compilers. Keys and results name `image`, of which theirs is a copy. */
  native?: NativeUse;
  tests: TestSets;
  venue: RunEnvironment;
  /** The same case on `source_arch`, or why its image is not to be had. Absent if it names no control. */
  control?: PreparedCase | Failure;
  /** The other machines that the control compiled code for. Known once the control is built. */
  crossArchitectures?: string[];
}

/** A case that is fit to judge teams. */
export interface CalibratedCase extends PreparedCase {
  calibration: Calibration;
}
