import type { Hash } from '../../lib/index.ts';
import type { TestCounts } from '../results/evidence.ts';
import type { Qualification } from '../results/qualification.ts';
import type { ReferenceRun } from '../settings/reference-run.ts';
import type { SuiteName } from '../vocabulary.ts';
import type { BuildFacts, Failure, RunEnvironment, TrialFacts } from './trial.ts';

export interface SetAsideTest {
  suite: SuiteName;
  id: string;
  /** `unstable`: the reference passed it at least once too. */
  why: 'reference-fails' | 'unstable';
  /** It is a test of the `suite` command's report, and not a script or an input of the same name. */
  inReport?: true;
}

/** What the `suite` command must report. */
export interface Expectation {
  /** Each must be reported as passed. */
  ids: string[];
  /** Set when nothing names all the tests: then at least this many must pass, and none may fail. */
  atLeast: number | null;
  /** Absent with no `suite` command, and in what an earlier release stored. With no reference it is inferred. */
  referenceRun?: ReferenceRun;
}

/** What the compiler made of a case as it stands. */
export interface CompilerCache {
  /** An archive of ccache's folder. */
  blob: Hash;
  /** The time of the build that filled the cache, which is the most that the cache can save a later build. */
  seconds: number;
  /** Native compilers filled it, so a build that is to be wholly emulated must not read it. */
  isNative?: true;
}

/** Whether an emulated case is built with native compilers. */
export type NativeCompilers =
  /** `differsOn` is a file's name. Results show only `whyNot`, since the name may be the reference's. */
  | { whyNot: string; differsOn?: string }
  | {
      /** The id of the image that has them. */
      image: string;
      /** The case's files for which they gave the same code as emulation. */
      samples: string[];
      /** What the image's probe left to emulation, as sentences. */
      exceptions: string[];
    };

/** The unpatched source, built on `source_arch`. */
export type Control =
  /** `crossArchitectures` are the other machines that it compiled code for. */
  | { failure: null; venue: RunEnvironment; build: BuildFacts; crossArchitectures: string[] }
  /** With no build, it could not be run. */
  | { failure: Failure; venue: RunEnvironment | null; build: BuildFacts | null };

/** What running a case as it stands and with its reference showed. */
export interface Calibration {
  caseVersion: Hash;
  venue: RunEnvironment;
  asItStands: TrialFacts;
  /** One for each try; empty with no reference. */
  reference: TrialFacts[];
  control?: Control;
  /** What failure.log got to. Only a case with no reference has this. */
  recordedTests?: TestCounts;
  setAside: SetAsideTest[];
  expected: Record<SuiteName, Expectation>;
  passesAsItStands: boolean;
  /** Set if the case would pass as it stands, had the checker said yes where it gave no answer. */
  uncheckedAsItStands?: Failure;
  /** Further tries of the unpatched build, which `check` makes to see whether it is flaky. */
  repeatedBuilds?: BuildFacts[];
  /** Version 1.0.0 did not record it. */
  qualification?: Qualification;
  /** `check` made it or completed it. Version 1.0.0 did not record that. */
  checked?: true;
  compilerCache?: CompilerCache;
  /** Absent if the case emulates no build, and in what an earlier release stored. */
  nativeCompilers?: NativeCompilers;
  /** The `PROTOCOL` that made it, which the store adds. Protocol 1 left it out. */
  protocol?: number;
  /** Set when the case cannot judge anyone, as when its reference does not build. */
  fault: Failure | null;
}
