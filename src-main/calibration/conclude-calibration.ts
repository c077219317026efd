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
import {
  CANNOT_UNPACK,
  checkRun,
  expectedTests,
  observedRun,
  OVERLOADED,
  pairTests,
  stableNameOf,
  usesSuiteCommand,
  WHOLE_SUITE,
  type PreparedCase,
} from '../trial/index.ts';
import { concludeFromReference, concludeWithoutReference, type ReportConclusion } from './conclude-report.ts';

interface SuiteConclusion {
  setAside: SetAsideTest[];
  expected: Expectation;
  /** Apart from the tests in `unchecked`. */
  passesAsItStands: boolean;
  /** The checker's failures on the unpatched program's outputs. */
  unchecked: Failure[];
  fault: Failure | null;
}

const REFERENCE_STARVED: Failure = {
  reason: OVERLOADED,
  message: 'The reference failed a test while other programs took much of its time. Stop them, and run again.',
};

function resultsOf(blobs: Blobs, trial: TrialFacts, suite: SuiteName): TestResult[] {
  const facts = trial.suites[suite];
  return facts === null ? [] : (readJson(blobs, facts.results) as TestResult[]);
}

function idsThat(results: readonly TestResult[], matches: (result: TestResult) => boolean): Set<string> {
  return new Set(results.filter(matches).map(({ id }) => id));
}

const isPassed = ({ status }: TestResult): boolean => status === 'passed';
const isFromReport = (result: TestResult): boolean => kindOf(result).judgedBy === 'report';

function concludeReport(
  prepared: PreparedCase,
  suite: SuiteName,
  before: TestResult[],
  tries: TestResult[][],
): ReportConclusion {
  const settings = prepared.version.settings.suite;
  if (settings === undefined || !usesSuiteCommand(prepared, suite))
    return { expected: { ids: [], atLeast: null }, setAside: [] };
  const listed = settings.expect[suite] ?? [];
  if (tries.length === 0) {
    const told = suite === 'public' ? settings.reference_run : undefined;
    return { expected: concludeWithoutReference(observedRun(before), listed, told), setAside: [] };
  }
  const hasOtherTests = tries.flat().some((result) => !isFromReport(result) && isPassed(result));
  return concludeFromReference(tries.map(observedRun), observedRun(before), listed, hasOtherTests);
}

/** The scripts and inputs that the reference did not pass in every try. */
function findFailedTests(tries: readonly TestResult[][]): ReportConclusion['setAside'] {
  const own = tries.map((results) => results.filter((result) => !isFromReport(result)));
  const passedInTry = own.map((results) => idsThat(results, isPassed));
  return [...new Set(own.flat().map(({ id }) => id))]
    .filter((id) => passedInTry.some((passed) => !passed.has(id)))
    .map((id) => ({ id, why: passedInTry.some((passed) => passed.has(id)) ? 'unstable' : 'reference-fails' }));
}

function concludeSuite(
  blobs: Blobs,
  prepared: PreparedCase,
  suite: SuiteName,
  asItStands: TrialFacts,
  reference: TrialFacts[],
): SuiteConclusion {
  const before = resultsOf(blobs, asItStands, suite);
  const tries = reference.map((trial) => resultsOf(blobs, trial, suite));
  const failed = findFailedTests(tries);
  const { expected, setAside } = concludeReport(prepared, suite, before, tries);
  const left = new Set(failed.map(({ id }) => id));
  const counts = (result: TestResult): boolean =>
    isFromReport(result) ? result.id === WHOLE_SUITE : !left.has(result.id);
  const whole = tries.flat().find(({ id }) => id === WHOLE_SUITE)?.failure;
  const unanswered = tries.flat().find(({ failure }) => isCheckerFailure(failure))?.failure;
  // Its reason differs from a team's `checker-failed`, since no team's answer has provoked it.
  const checkerFault = unanswered && {
    ...unanswered,
    reason: 'broken-checker' as const,
    message: `The reference's output could not be checked. ${unanswered.message}`,
  };
  const isStarved = tries.flat().some(({ failure }) => failure?.underLoad);
  const doubt = checkerFault ?? (isStarved ? REFERENCE_STARVED : null);
  return {
    setAside: (doubt ? [] : [...failed, ...setAside.map((test) => ({ ...test, inReport: true as const }))])
      .map((test) => ({ suite, ...test }))
      .sort((a, b) => compareNatural(a.id, b.id)),
    expected,
    unchecked: before.filter(counts).flatMap(({ failure }) => (failure && isCheckerFailure(failure) ? failure : [])),
    passesAsItStands:
      before.filter(counts).every((result) => isPassed(result) || isCheckerFailure(result.failure)) &&
      checkRun(observedRun(before), expected).every(({ failure }) => failure === null),
    fault: whole
      ? { reason: 'reference-fails', message: `The ${suite} suite gives no report on the reference. ${whole.message}` }
      : doubt,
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
  const failsNothing = fault === null && asItStands.build.failure === null && passes;
  const [unchecked] = SUITES.flatMap((suite) => suites[suite].unchecked);
  return {
    caseVersion: prepared.version.hash,
    venue: prepared.venue,
    asItStands,
    reference,
    setAside: SUITES.flatMap((suite) => suites[suite].setAside),
    expected: { public: suites.public.expected, private: suites.private.expected },
    passesAsItStands: failsNothing && unchecked === undefined,
    ...(failsNothing && unchecked && { uncheckedAsItStands: unchecked }),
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

/** The reference ran once, and reported ids that no other run has. Only a second try can show whether they vary. */
export function hasUnconfirmedIds(blobs: Blobs, { asItStands, reference, expected, fault }: Calibration): boolean {
  if (reference.length !== 1 || fault !== null) return false;
  return SUITES.some((suite) => {
    const tests = expectedTests(expected[suite]).filter(({ may }) => may === null || may === 'fail');
    const varying = new Set(expected[suite].referenceRun?.varying);
    const { entries } = observedRun(resultsOf(blobs, asItStands, suite));
    const pairs = pairTests(tests, entries, ({ id }) => varying.has(id));
    return tests.some((test) => {
      const entry = pairs.get(test);
      return entry === undefined || (!varying.has(test.id) && stableNameOf(entry.id) !== stableNameOf(test.id));
    });
  });
}
