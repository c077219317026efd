import { describeProblem } from '../lib/index.ts';
import {
  kindOf,
  MIB,
  readJson,
  resolveLimits,
  scoringOf,
  SUITES,
  type Blobs,
  type Calibration,
  type CaseVersion,
  type Failure,
  type TestResult,
  type Track,
} from '../model/index.ts';
import { loadTestSets, usesSuiteCommand } from '../trial/index.ts';

export interface CaseHealth {
  /** Each makes `check` answer no. */
  problems: Failure[];
  warnings: Failure[];
}

function listIds(tests: readonly { suite: string; id: string }[]): string {
  const names = tests.slice(0, 10).map(({ suite, id }) => `${suite}/${id}`);
  return `${names.join(', ')}${tests.length > names.length ? ` and ${tests.length - names.length} more` : ''}`;
}

function findProblems({ fault, passesAsItStands, setAside }: Calibration): Failure[] {
  const failed = setAside.filter(({ why }) => why === 'reference-fails');
  const unstable = setAside.filter(({ why }) => why === 'unstable');
  return [
    fault,
    passesAsItStands && {
      reason: 'passes-as-it-stands',
      message: 'It passes everything as it stands, so it is void for all teams.',
    },
    failed.length > 0 && {
      reason: 'reference-fails',
      message: `The reference fails ${listIds(failed)}; set aside for all teams.`,
    },
    unstable.length > 0 && {
      reason: 'reference-unstable',
      message: `The reference passes ${listIds(unstable)} only some of the time; set aside for all teams.`,
    },
  ].flatMap((problem) => problem || []);
}

function findTightLimits(
  blobs: Blobs,
  version: CaseVersion,
  track: Track,
  { reference, venue }: Calibration,
): Failure[] {
  const limits = resolveLimits(track.limits, version.settings.limits);
  const factor = venue.emulated ? track.emulation_factor : 1;
  const suites = reference.flatMap((trial) => SUITES.flatMap((suite) => trial.suites[suite] ?? []));
  const sum = (seconds: number[]): number => seconds.reduce((total, each) => total + each, 0);
  const most = (figures: number[]): number => figures.reduce((a, b) => Math.max(a, b), 0);
  const times = suites.map(({ results, seconds }) => {
    const own = (readJson(blobs, results) as TestResult[]).flatMap((test) =>
      kindOf(test).timeLimit === 'test_seconds' ? (test.seconds ?? 0) : [],
    );
    return { test: most(own), suite: seconds - sum(own) };
  });
  const needs: [string, number, number][] = [
    ['build_seconds', most(reference.map(({ build }) => build.seconds)), limits.build_seconds * factor],
    ['test_seconds', most(times.map(({ test }) => test)), limits.test_seconds * factor],
    ['suite_seconds', most(times.map(({ suite }) => suite)), limits.suite_seconds * factor],
    ['memory_mb', most(reference.map(({ build }) => (build.peakMemoryBytes ?? 0) / MIB)), limits.memory_mb],
  ];
  return needs
    .filter(([, needed, limit]) => needed > limit / 2)
    .map(([name, needed, limit]) => ({
      reason: 'tight-limit',
      message: `The reference needs ${needed.toFixed(1)} of ${name}: ${limit}, which is over half. Raise the limit.`,
    }));
}

function findGaps(blobs: Blobs, version: CaseVersion, track: Track): Failure[] {
  const tests = loadTestSets(blobs, version);
  const empty = SUITES.filter(
    (suite) => tests[suite]?.tests.length === 0 && !usesSuiteCommand({ version, tests }, suite),
  );
  return [
    ...(scoringOf(track).expectsTests ? empty : []).map((suite) => ({
      reason: 'empty-suite',
      message: `There are no ${suite} tests, so every patch passes them.`,
    })),
    ...(version.reference === null
      ? [{ reason: 'no-reference', message: 'With no reference.diff, nothing shows that it can be solved.' }]
      : []),
    ...version.warnings.map((problem) => ({ reason: 'case-warning', message: describeProblem(problem) })),
  ];
}

/** What is wrong with a case, from what is stored. With no calibration, only what reading it shows. */
export function caseHealth(
  blobs: Blobs,
  version: CaseVersion,
  track: Track,
  calibration: Calibration | null,
): CaseHealth {
  return {
    problems: calibration === null ? [] : findProblems(calibration),
    warnings: [
      ...findGaps(blobs, version, track),
      ...(calibration === null ? [] : findTightLimits(blobs, version, track, calibration)),
    ],
  };
}
