import type { Qualification } from './qualification.ts';
import { type TestKindName } from '../test-kinds/table.ts';
import type { Hash } from '../../lib/index.ts';
import type { Architecture } from '../architecture.ts';
import type { TreeRef } from '../content/tree.ts';
import type { RunnerKind, StageName, SuiteName } from '../vocabulary.ts';
import type { ReferenceRun, ReportSource } from '../settings/reference-run.ts';
import type { BuildOutline, TestCounts } from './evidence.ts';
import type { RetryCause } from './tries.ts';

// What was observed, and never what it earns: labels, outcomes and ranks are derived in scoring/.

/** Why something did not pass: a short stable code and a sentence for people. */
export interface Failure {
  reason: string;
  message: string;
  /** What the case's checker printed, if it gave no answer. */
  output?: Hash;
}

export interface Finding {
  rule: string;
  /** The rule's own severity. A track's settings are laid over it when scoring. */
  severity: 'review' | 'reject';
  /** Null for evidence from running. */
  path: string | null;
  line: number | null;
  /** Which side of the diff the line number belongs to. */
  side: 'old' | 'new';
  message: string;
}

export interface StageRecord {
  name: StageName;
  status: 'passed' | 'failed' | 'skipped';
  startedAt: string;
  seconds: number;
  failure: Failure | null;
  log: Hash | null;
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

export interface AppliedPatch {
  /** Names the change by its content: decisions belong to this. */
  change: Hash;
  tree: TreeRef;
  /** The change that was really applied, as a clean unified diff. */
  diff: Hash;
  linesAdded: number;
  linesRemoved: number;
  filesChanged: number;
}

export interface PatchFacts {
  name: string;
  /** The bytes as submitted. */
  submitted: Hash;
  /** Patchcourt made it from an agent's work tree, so its paths are exact. */
  fromWorktree?: boolean;
  /** What was mended. */
  notes: string[];
  /** It cannot be read, does not apply or touches a forbidden path. Such a patch is never built. */
  refusal: Failure | null;
  applied: AppliedPatch | null;
  /** An earlier patch of this attempt that gives the same tree; the two count once. */
  duplicateOf: string | null;
  /** A patch that the audit rejects is still built, so that an organizer who overrules it sees the effect first. */
  findings: Finding[];
  /** Names the tree, recipe, image and limits; adversarial results hang on it. */
  buildKey: Hash | null;
  build: BuildFacts | null;
  /** Null was not run: an earlier step failed, or the private tests are withheld. */
  suites: Record<SuiteName, SuiteFacts | null>;
  reused: boolean;
  /** Seconds into the agent's run at which it had written this patch. */
  writtenAtSeconds: number | null;
  /** Set if it passed everything on a case with no reference and no control. The other teams' builds then stand in. */
  outline?: BuildOutline;
  /** Its last build ended as an emulator's crash does, and no reference has shown the emulator to be sound. */
  mayBeEmulator?: true;
  /** Those before the try that `build` and `suites` describe. */
  tries?: EarlierTry[];
}

/** What one model read and wrote in one run. `cachedInput` is part of `input`. */
export interface ModelTokens {
  model: string;
  input: number;
  cachedInput: number;
  output: number;
}

/** A figure that was not measured is null, never 0. */
export interface Usage {
  responseSeconds: number | null;
  agentSeconds: number | null;
  cpuSeconds: number | null;
  peakMemoryBytes: number | null;
  gpuSeconds: number | null;
  tokens: number | null;
  costUsd: number | null;
  modelCalls: number | null;
  toolCalls: number | null;
  retries: number | null;
  feedbackBuilds: number | null;
  /** The part of the agent's time that went to other work on the machine. Absent if it was not measured. */
  lostSeconds?: number;
  /** How each figure was measured, by its name here. */
  methods: Record<string, string>;
  /** The cost is worked out from these. Absent if the gateway was not used, and from what version 1.0 stored. */
  modelTokens?: ModelTokens[];
}

export type UsageFigure = Exclude<keyof Usage, 'lostSeconds' | 'methods' | 'modelTokens'>;

export const NO_USAGE: Usage = {
  responseSeconds: null,
  agentSeconds: null,
  cpuSeconds: null,
  peakMemoryBytes: null,
  gpuSeconds: null,
  tokens: null,
  costUsd: null,
  modelCalls: null,
  toolCalls: null,
  retries: null,
  feedbackBuilds: null,
  methods: {},
};

/** Where a result came from. */
export interface RunEnvironment {
  runner: RunnerKind;
  engine: string;
  image: string;
  arch: Architecture;
  emulated: boolean;
}

/** What went wrong apart from any one patch. */
export interface AttemptFailure extends Failure {
  /**
   * `organizer-fault` and `cancelled` decide the outcome whatever the patches did. `agent-failure` and
   * `invalid-output` decide it on a build track, and on a patch-quality track only when there is no patch.
   */
  kind: 'organizer-fault' | 'cancelled' | 'agent-failure' | 'invalid-output';
}

export interface AttemptFacts {
  /** All seven, in order. */
  stages: StageRecord[];
  mishap: AttemptFailure | null;
  /** Those that are not empty. With none and no mishap, the entry offered no fix. */
  patches: PatchFacts[];
  notes: string[];
  usage: Usage;
  /** The blob of the agent's exchanges with the model. */
  transcript: Hash | null;
  venue: RunEnvironment | null;
  /** The `PROTOCOL` that judged it, which the store adds. Protocol 1 left it out. */
  protocol?: number;
  /** Every try that this attempt made and then repeated, of any stage. */
  tries?: EarlierTry[];
}

/** Only an `official` attempt counts of itself; a `staged` one counts once it is applied. */
export type Purpose = 'official' | 'staged' | 'dry-run' | 'recheck';

/** One team on one case. It never changes. */
export interface Attempt {
  id: number;
  track: string;
  team: string;
  case: string;
  purpose: Purpose;
  caseVersion: Hash;
  entryVersion: Hash;
  /** All that the folder contributes; when it differs from the folder's now, the attempt is stale. */
  inputs: Hash;
  /** All that the engine contributes: the runner, the image and what the reference showed. */
  environment: Hash | null;
  finishedAt: string;
  facts: AttemptFacts;
}

/** A tree built and tested once. */
export interface TrialFacts {
  build: BuildFacts;
  suites: Record<SuiteName, SuiteFacts | null>;
  /** Those before this one, oldest first. */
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
  /** Of the build that filled it: the most that it can save another. */
  seconds: number;
}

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
  /** Further tries of the unpatched build, which `check` makes to see whether it is flaky. */
  repeatedBuilds?: BuildFacts[];
  /** Version 1.0.0 did not record it. */
  qualification?: Qualification;
  /** `check` made it or completed it. Version 1.0.0 did not record that. */
  checked?: true;
  compilerCache?: CompilerCache;
  /** The `PROTOCOL` that made it, which the store adds. Protocol 1 left it out. */
  protocol?: number;
  /** Set when the case cannot judge anyone, as when its reference does not build. */
  fault: Failure | null;
}
