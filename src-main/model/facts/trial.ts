import type { Hash } from '../../lib/index.ts';
import type { Architecture } from '../architecture.ts';
import type { Reason } from '../codes/reasons.ts';
import type { RetryCause } from '../results/tries.ts';
import type { ReportSource } from '../settings/reference-run.ts';
import type { TestKindName } from '../test-kinds/table.ts';
import type { RunnerKind, SuiteName } from '../vocabulary.ts';

/** Why something did not pass: a short stable code and a sentence for people. */
export interface Failure {
  reason: Reason;
  message: string;
  /** What the case's checker printed, if it gave no answer. */
  output?: Hash;
  /** Other programs took much of the code's time, even with the engine to itself. So the load may be to blame. */
  underLoad?: true;
  /** The kernel killed for memory in a sandbox whose tree is on disk, where the peak does not show whose memory ran out. */
  mayBeMachineMemory?: true;
  /** Whether the output is within the tolerance depends on whether a comma is a decimal comma. */
  dependsOnComma?: true;
  /** On an organizer fault that the entry could have brought about, as by the registry that it names. */
  mayBeProvoked?: true;
}

/** An artifact's code for one other machine than the target. */
export interface ForeignCode {
  architecture: string;
  /** `source`: all of it was in the unpatched source. `toolchain`: the control makes such code too. Null fails the build. */
  origin: 'source' | 'toolchain' | null;
  /** The first few of its files that lie where the system looks for programs and libraries. */
  programs: string[];
}

export interface Artifact {
  path: string;
  bytes: number;
  /** Of the machine code in it, also inside a package or a static library; empty when it has none. */
  architectures: string[];
  /** What a .deb or .rpm says it is for, as it spells it. */
  declaredArchitecture: string | null;
  /** The files inside a package or an archive. */
  members: string[];
  /** Symbols that its shared or static libraries export. */
  symbols: string[];
  /** Those of `symbols` that only files named after an architecture or an instruction set export. */
  machineSymbols?: string[];
  foreignCode?: ForeignCode[];
  /** There was no room to list its members and symbols. */
  isCut?: true;
  /** Why it cannot be what its name or its first bytes say, as with a truncated package. */
  defect?: string;
}

export interface BuildFacts {
  /** Null when the build exited 0 and every artifact is there and is for the target. */
  failure: Failure | null;
  exitCode: number | null;
  seconds: number;
  /** The part of `seconds` that went to other work on the machine. Absent if it was not measured. */
  lostSeconds?: number;
  cpuSeconds: number | null;
  peakMemoryBytes: number | null;
  /** How the two figures above were read. */
  method: string | null;
  compilerCache: boolean;
  /** The build was emulated, but native programs did the work of its compiler. */
  nativeCompilers?: true;
  /** Why an emulated build had no native compilers. */
  whyEmulated?: string;
  log: Hash;
  /** The blob of an `Artifact[]`. */
  artifacts: Hash;
}

export interface TestResult {
  /** An input/output or script test's name, or the id in the suite's report. */
  id: string;
  kind: TestKindName;
  status: 'passed' | 'failed' | 'not-run';
  failure: Failure | null;
  exitCode: number | null;
  seconds: number | null;
  /** What it printed; kept for a test that did not pass. */
  output: Hash | null;
  errors: Hash | null;
  /** Its id on the reference, if the report names it otherwise. */
  expectedAs?: string;
  /** While calibrating: a later entry of the report may be another try of this test. */
  mayBeRetried?: true;
  /** While calibrating, on a report's first entry: how the report was read. */
  source?: ReportSource;
  /** On an adversarial test's first result: its earlier tries on this patch. */
  tries?: EarlierTry[];
}

/** Tests that are set aside are not counted here. */
export interface SuiteFacts {
  /** The first failure; null when the suite passed. */
  failure: Failure | null;
  passed: number;
  total: number;
  seconds: number;
  /** How many tests were matched by count, since their ids differ from the reference's. Absent if none. */
  matchedByCount?: number;
  /** The blob of a `TestResult[]`. */
  results: Hash;
}

/** Where a result came from. */
export interface RunEnvironment {
  runner: RunnerKind;
  engine: string;
  image: string;
  arch: Architecture;
  emulated: boolean;
}

/** A tree built and tested once. */
export interface TrialFacts {
  build: BuildFacts;
  suites: Record<SuiteName, SuiteFacts | null>;
  /** The tries before this try, oldest first. */
  tries?: EarlierTry[];
}

/** A try that was followed by another. */
export interface EarlierTry {
  cause: RetryCause;
  /** A void try says nothing about the code, so it disagrees with no other. */
  isVoid: boolean;
  /** The organizer's side may have caused its failure, so only an organizer may hold it against the code. */
  isInDoubt?: true;
  failure: Failure;
  /** Set if only this test was repeated. */
  test?: string;
  /** The suite in which that test counts. */
  suite?: SuiteName;
  /** Set if the try was a whole trial, and came to its end. */
  trial?: TrialFacts;
  /** What an agent or a build printed in a try that has no `trial`. */
  log?: Hash;
}
