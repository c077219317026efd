import { describeProblem, listSome } from '../../lib/index.ts';
import {
  scoringOf,
  SUITES,
  type Blobs,
  type Calibration,
  type CaseVersion,
  type Failure,
  type LimitUse,
  type SetAsideTest,
  type SuiteName,
  type Track,
} from '../../model/index.ts';
import { loadTestSets, usesSuiteCommand } from '../../trial/index.ts';
import { describeControlFailure } from '../control.ts';
import { findQualificationProblems, findQualificationWarnings } from '../qualify/qualification-health.ts';
import { findTightLimits } from '../reference-results.ts';
import { findUnpatchedUnderLoad } from './failures-in-doubt.ts';
import { findMissingReport } from './no-report.ts';
import { findReportWarnings } from './report-warnings.ts';

interface HealthNote extends Failure {
  /** What a command printed, where that explains the message. */
  output?: string;
}

export interface CaseHealth {
  /** Each makes `check` answer no. */
  problems: HealthNote[];
  warnings: HealthNote[];
}

function listIds(tests: readonly { suite: string; id: string }[]): string {
  const names = tests.map(({ suite, id }) => `${suite}/${id}`);
  return listSome(names, 10);
}

export function describeSetAside(setAside: readonly SetAsideTest[]): Failure[] {
  const failed = setAside.filter(({ why }) => why === 'reference-fails');
  const unstable = setAside.filter(({ why }) => why === 'unstable');
  return [
    failed.length > 0 && {
      reason: 'reference-fails' as const,
      message: `The reference fails ${listIds(failed)}; set aside for all teams.`,
    },
    unstable.length > 0 && {
      reason: 'reference-unstable' as const,
      message: `The reference passes ${listIds(unstable)} only some of the time; set aside for all teams.`,
    },
  ].flatMap((problem) => problem || []);
}

function explainFault(blobs: Blobs, { settings }: CaseVersion, { fault, reference }: Calibration): HealthNote | null {
  if (fault === null) return null;
  const missing = findMissingReport(blobs, settings, reference);
  if (missing === null || !fault.message.endsWith(missing.message)) return fault;
  return { ...fault, message: `${fault.message} ${missing.cure}`, output: missing.output };
}

/** The broken program may be what keeps its tests from running, so with no reference this is only a warning. */
function findUnreported(blobs: Blobs, { settings, reference }: CaseVersion, { asItStands }: Calibration): HealthNote[] {
  const missing = reference === null ? findMissingReport(blobs, settings, [asItStands]) : null;
  if (missing === null) return [];
  const message = `The ${missing.suite} suite gives no report as the case stands. ${missing.message} ${missing.cure}`;
  return [{ reason: 'no-report', message, output: missing.output }];
}

function findProblems(blobs: Blobs, version: CaseVersion, calibration: Calibration): HealthNote[] {
  const { passesAsItStands, setAside } = calibration;
  return [
    explainFault(blobs, version, calibration),
    passesAsItStands && {
      reason: 'passes-as-it-stands' as const,
      message: 'It passes everything as it stands, so it is void for all teams.',
    },
    ...describeSetAside(setAside),
  ].flatMap((problem) => problem || []);
}

export function describeLimitUse({ name, needed, limit }: LimitUse): string {
  return `The reference needs ${needed.toFixed(1)} of ${name}: ${limit}, which is over half.`;
}

const knownEmptySuites = new WeakMap<CaseVersion, SuiteName[]>();

/** The suites for which the case has no tests. Every snapshot asks, so the answer is remembered. */
export function emptySuites(blobs: Blobs, version: CaseVersion): SuiteName[] {
  const known = knownEmptySuites.get(version);
  if (known !== undefined) return known;
  const tests = loadTestSets(blobs, version);
  const empty = SUITES.filter(
    (suite) => tests[suite]?.tests.length === 0 && !usesSuiteCommand({ version, tests }, suite),
  );
  knownEmptySuites.set(version, empty);
  return empty;
}

function findGaps(blobs: Blobs, version: CaseVersion, track: Track): Failure[] {
  return [
    ...(scoringOf(track).expectsTests ? emptySuites(blobs, version) : []).map((suite) => ({
      reason: 'empty-suite' as const,
      message: `There are no ${suite} tests, so every patch passes them.`,
    })),
    ...(version.reference === null
      ? [{ reason: 'no-reference' as const, message: 'With no reference.diff, nothing shows that it can be solved.' }]
      : []),
    ...version.warnings.map((problem) => ({ reason: 'case-warning' as const, message: describeProblem(problem) })),
  ];
}

/** What is wrong with a case, from what is stored. With no calibration, only what reading it shows. */
export function caseHealth(
  blobs: Blobs,
  version: CaseVersion,
  track: Track,
  calibration: Calibration | null,
): CaseHealth {
  const ofControl = describeControlFailure(calibration?.control);
  return {
    problems:
      calibration === null
        ? []
        : [...findProblems(blobs, version, calibration), ...findQualificationProblems(calibration)],
    warnings: [
      ...findGaps(blobs, version, track),
      ...(ofControl === null ? [] : [{ reason: 'control-fails' as const, message: ofControl }]),
      ...(calibration === null ? [] : findTightLimits(blobs, version, track, calibration)).map((use) => ({
        reason: 'tight-limit' as const,
        message: `${describeLimitUse(use)} Raise the limit.`,
      })),
      ...findUnpatchedUnderLoad(calibration).map(({ message }) => ({
        reason: 'unpatched-under-load' as const,
        message: `${message} Run \`check --rerun\` on a quiet machine.`,
      })),
      ...(calibration === null ? [] : findUnreported(blobs, version, calibration)),
      ...(calibration === null ? [] : findReportWarnings(calibration)),
      ...(calibration === null ? [] : findQualificationWarnings(calibration)),
    ],
  };
}
