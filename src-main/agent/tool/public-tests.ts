import { isRunnerFailure } from '../../formats/test-report/index.ts';
import { readJson, type Blobs, type TestResult } from '../../model/index.ts';
import {
  expectedTests,
  pairTests,
  usesSuiteCommand,
  WHOLE_SUITE,
  type CalibratedCase,
  type TestPlan,
} from '../../trial/index.ts';

/** The public tests as a tool knows them. Nothing here comes from a private test. */
export interface PublicTests {
  plan: TestPlan;
  /** The tests of the `suite` command. */
  suiteIds: string[];
  /** These pass on the source as it stands. */
  passing: string[];
  /** All others, with those that were not reached after a build failed or a test hit a limit. */
  failing: string[];
}

export function publicTestsOf(blobs: Blobs, calibrated: CalibratedCase): PublicTests {
  const { calibration, tests } = calibrated;
  const expected = calibration.expected.public;
  const setAside = calibration.setAside.flatMap(({ suite, id, inReport }) =>
    suite === 'public' && !inReport ? id : [],
  );
  const set = tests.public ?? { tests: [], files: [] };
  const withSuite = usesSuiteCommand(calibrated, 'public');
  const facts = calibration.asItStands.suites.public;
  const results = facts === null ? [] : (readJson(blobs, facts.results) as TestResult[]);
  const reported = results
    .filter((result) => result.kind === 'suite' && !isRunnerFailure(result))
    .map(({ id, status }) => ({ id, status: status === 'passed' ? status : ('failed' as const) }));

  // With no reference, only the run on the source as it stands may name the suite's tests.
  const wanted = expected.ids.length > 0 ? expectedTests(expected) : reported.map(({ id }) => ({ id, may: null }));
  const pairs = pairTests(wanted, reported, () => false);
  const named = wanted
    .filter(({ may }) => may === null)
    .map((test) => ({ id: test.id, passes: pairs.get(test)?.status === 'passed' }));
  const ofSuite = !withSuite ? [] : named.length > 0 ? named : [{ id: WHOLE_SUITE, passes: false }];
  const passed = new Set(
    results.flatMap(({ id, kind, status }) => (kind !== 'suite' && status === 'passed' ? id : [])),
  );
  const ofFiles = set.tests.flatMap(({ name }) =>
    setAside.includes(name) ? [] : { id: name, passes: passed.has(name) },
  );
  const idsThat = (pass: boolean): string[] =>
    [...ofFiles, ...ofSuite].flatMap(({ id, passes }) => (passes === pass ? id : []));
  return {
    plan: { name: 'public', set, withSuite, expected, setAside, everyTest: true },
    suiteIds: ofSuite.map(({ id }) => id),
    passing: idsThat(true),
    failing: idsThat(false),
  };
}
