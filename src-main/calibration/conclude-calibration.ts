import { compareNatural } from '../lib/index.ts';
import {
  isCheckerFailure,
  kindOf,
  readJson,
  SUITES,
  type Blobs,
  type Calibration,
  type Expectation,
  type Failure,
  type SetAsideTest,
  type SuiteName,
  type TestResult,
  type TrialFacts,
} from '../model/index.ts';
import { CANNOT_UNPACK, SKIPPED, usesSuiteCommand, WHOLE_SUITE, type PreparedCase } from '../trial/index.ts';

interface SuiteConclusion {
  setAside: SetAsideTest[];
  expected: Expectation;
  passesAsItStands: boolean;
  fault: Failure | null;
}

function resultsOf(blobs: Blobs, trial: TrialFacts, suite: SuiteName): TestResult[] {
  const facts = trial.suites[suite];
  return facts === null ? [] : (readJson(blobs, facts.results) as TestResult[]);
}

function idsThat(results: readonly TestResult[], matches: (result: TestResult) => boolean): Set<string> {
  return new Set(results.filter(matches).map(({ id }) => id));
}

const isPassed = ({ status }: TestResult): boolean => status === 'passed';
const isFromReport = (result: TestResult): boolean => kindOf(result).judgedBy === 'report';

function concludeSuite(
  blobs: Blobs,
  prepared: PreparedCase,
  suite: SuiteName,
  asItStands: TrialFacts,
  reference: TrialFacts[],
): SuiteConclusion {
  const before = resultsOf(blobs, asItStands, suite);
  const tries = reference.map((trial) => resultsOf(blobs, trial, suite));
  const passedInTry = tries.map((results) => idsThat(results, isPassed));
  const listed = usesSuiteCommand(prepared, suite) ? (prepared.version.settings.suite?.expect[suite] ?? []) : [];
  const seen = [...new Set([...tries.flat().map(({ id }) => id), ...listed])].sort(compareNatural);
  const setAside = seen
    .filter((id) => passedInTry.some((passed) => !passed.has(id)))
    .map((id): SetAsideTest => ({
      suite,
      id,
      why: passedInTry.some((passed) => passed.has(id)) ? 'unstable' : 'reference-fails',
    }));
  const left = new Set(setAside.map(({ id }) => id));

  // With no reference and no `expect` list, only the unpatched source's report names tests. A test that fails to load
  // is reported there under another id, so the number of tests is required instead of the failed tests' ids.
  const isUnnamed = reference.length === 0 && listed.length === 0 && usesSuiteCommand(prepared, suite);
  const reported = (isUnnamed ? before : tries.flat()).filter(
    (result) => isFromReport(result) && result.id !== WHOLE_SUITE,
  );
  const ids = [...new Set([...idsThat(reported, isPassed), ...listed])]
    .filter((id) => !left.has(id))
    .sort(compareNatural);
  const ranCount = reported.filter(({ failure }) => failure?.reason !== SKIPPED).length;

  const passedBefore = idsThat(before, isPassed);
  const counts = (result: TestResult): boolean =>
    !left.has(result.id) && (!isFromReport(result) || (isUnnamed && result.failure?.reason !== SKIPPED));
  const whole = tries.flat().find(({ id }) => id === WHOLE_SUITE)?.failure;
  const unanswered = tries.flat().find(({ failure }) => isCheckerFailure(failure))?.failure;
  // Its reason differs from a team's `checker-failed`, since no team's answer has provoked it.
  const checkerFault = unanswered && {
    ...unanswered,
    reason: 'broken-checker',
    message: `The reference's output could not be checked. ${unanswered.message}`,
  };
  return {
    setAside: checkerFault ? [] : setAside,
    expected: { ids, atLeast: isUnnamed ? Math.max(1, ranCount) : null },
    passesAsItStands: before.filter(counts).every(isPassed) && ids.every((id) => passedBefore.has(id)),
    fault: whole
      ? { reason: 'reference-fails', message: `The ${suite} suite gives no report on the reference. ${whole.message}` }
      : (checkerFault ?? null),
  };
}

function findFault(asItStands: TrialFacts, reference: TrialFacts[]): Failure | null {
  if (asItStands.build.failure?.reason === CANNOT_UNPACK) return asItStands.build.failure;
  const failure = reference.find(({ build }) => build.failure !== null)?.build.failure;
  if (!failure) return null;
  const isUnstable = reference.some(({ build }) => build.failure === null);
  return isUnstable
    ? { reason: 'reference-unstable', message: `The reference builds only some of the time. ${failure.message}` }
    : { reason: 'reference-fails', message: `The reference does not build. ${failure.message}` };
}

/** What the trials of a case as it stands and with its reference mean for judging teams. */
export function concludeCalibration(
  blobs: Blobs,
  prepared: PreparedCase,
  asItStands: TrialFacts,
  reference: TrialFacts[],
): Calibration {
  const built = reference.filter(({ build }) => build.failure === null);
  const of = (suite: SuiteName): SuiteConclusion => concludeSuite(blobs, prepared, suite, asItStands, built);
  const suites = { public: of('public'), private: of('private') };
  const fault = findFault(asItStands, reference) ?? suites.public.fault ?? suites.private.fault;
  // With the private tests withheld, nobody here can tell whether it passes everything.
  const passes = SUITES.every((suite) => prepared.tests[suite] !== null && suites[suite].passesAsItStands);
  return {
    caseVersion: prepared.version.hash,
    venue: prepared.venue,
    asItStands,
    reference,
    setAside: SUITES.flatMap((suite) => suites[suite].setAside),
    expected: { public: suites.public.expected, private: suites.private.expected },
    passesAsItStands: fault === null && asItStands.build.failure === null && passes,
    fault,
  };
}

/** The case as it stands left tests unrun and failed only those that are set aside, so it may yet be void. */
export function stoppedTooSoon(blobs: Blobs, { asItStands, setAside }: Calibration): boolean {
  const results = SUITES.flatMap((suite) =>
    resultsOf(blobs, asItStands, suite).map((result) => ({ ...result, suite })),
  );
  const counted = results.filter(({ suite, id }) => !setAside.some((test) => test.suite === suite && test.id === id));
  return counted.some(({ status }) => status === 'not-run') && !counted.some(({ status }) => status === 'failed');
}
