import {
  countTests,
  countTestsForOneArchitecture,
  countTestsReached,
  type Baseline,
  type BuildEvidence,
} from '../audit/index.ts';
import {
  EVIDENCE_KINDS,
  readJson,
  type Artifact,
  type Blobs,
  type BuildFacts,
  type Calibration,
  type CaseEvidence,
  type CaseVersion,
  type TestCounts,
} from '../model/index.ts';

const logOf = (blobs: Blobs, { log }: BuildFacts): string => blobs.read(log).toString('utf8');

export function artifactsOf(blobs: Blobs, { artifacts }: Pick<BuildFacts, 'artifacts'>): Artifact[] {
  return readJson(blobs, artifacts) as Artifact[];
}

export function evidenceOfBuild(blobs: Blobs, build: BuildFacts): BuildEvidence {
  const seconds = build.compilerCache || build.nativeCompilers ? null : build.seconds;
  return { artifacts: artifactsOf(blobs, build), tests: countTests(logOf(blobs, build)), seconds };
}

/** For each runner, the further of the unpatched build and the recorded failure. */
function testsReached(blobs: Blobs, { asItStands: { build }, recordedTests = {} }: Calibration): TestCounts {
  const reached = (build.exitCode === 0 ? countTests : countTestsReached)(logOf(blobs, build));
  for (const [runner, recorded] of Object.entries(recordedTests)) {
    const { passed = 0, failed = 0 } = reached[runner] ?? {};
    if (recorded.passed + recorded.failed > passed + failed) reached[runner] = recorded;
  }
  return reached;
}

function controlBaseline(blobs: Blobs, calibration: Calibration): Baseline | null {
  const { control, venue } = calibration;
  if (control?.failure !== null) return null;
  const log = logOf(blobs, control.build);
  const baseline: Baseline = {
    kind: 'control',
    artifacts: artifactsOf(blobs, control.build).filter(({ defect }) => defect === undefined),
    tests: countTests(log),
    seconds: control.venue.emulated === venue.emulated ? control.build.seconds : null,
  };
  if (control.venue.arch === venue.arch) return baseline;
  // What the target skips even without a patch is not the patch's doing.
  const [named, reached] = [countTestsForOneArchitecture(log), testsReached(blobs, calibration)];
  const excused = Object.entries(baseline.tests).map(
    ([runner, { skipped }]) => [runner, Math.max(named, (reached[runner]?.skipped ?? 0) - skipped)] as const,
  );
  return { ...baseline, otherArch: control.venue.arch, excusedTests: Object.fromEntries(excused) };
}

/** The best that the case itself has to compare a repair with: its reference, its control, or how far it gets unpatched. */
export function baselineOf(blobs: Blobs, calibration: Calibration): Baseline {
  const reference = calibration.reference[0]?.build;
  if (reference !== undefined)
    return { ...evidenceOfBuild(blobs, reference), kind: 'reference', seconds: reference.seconds };
  return (
    controlBaseline(blobs, calibration) ?? {
      kind: 'unpatched',
      artifacts: artifactsOf(blobs, calibration.asItStands.build).filter(({ defect }) => defect === undefined),
      tests: testsReached(blobs, calibration),
      seconds: null,
    }
  );
}

/** A control counts once it has been built. */
export function evidenceOfCase({ reference, failureLog }: CaseVersion, calibration: Calibration | null): CaseEvidence {
  const has = {
    reference: reference !== null,
    control: calibration?.control?.failure === null,
    'failure-log': failureLog !== null,
  };
  return { has: EVIDENCE_KINDS.filter((kind) => has[kind]), lacks: EVIDENCE_KINDS.filter((kind) => !has[kind]) };
}
