import { isRunnerFailure } from '../../formats/test-report/index.ts';
import type { Expectation, Failure, ReferenceRun } from '../../model/index.ts';
import { describeExit } from '../workbench.ts';
import { expectedTests, pairTests, type Entry, type ExpectedTest } from './pair-tests.ts';
import { nameOf } from './test-ids.ts';

/** Stands for the `suite` command itself, where no test of its report is to blame. */
export const WHOLE_SUITE = '(suite)';
export const SKIPPED = 'test-skipped';

// A shell reports a command that it cannot start as 126 or 127, and a signal as 128 and above.
export const LAST_PLAIN_STATUS = 125;
const KILLED_STATUS = 137;

type Exit = ReferenceRun['exits'][number];

/** One run of a `suite` command. Each entry has an id of its own. */
export interface SuiteRun<Got extends Entry = Entry> {
  entries: Got[];
  exitCode: number | null;
}

export interface CheckedTest<Got> {
  id: string;
  entry: Got | undefined;
  failure: Failure | null;
  /** Set when the test is expected under another name. */
  expectedAs?: string;
}

export function failureOf(entry: Entry | undefined): Failure | null {
  if (entry === undefined) return { reason: 'test-not-reported', message: 'The test runner did not report it.' };
  if (entry.status === 'skipped') return { reason: SKIPPED, message: 'It was skipped.' };
  return entry.status === 'failed' ? { reason: 'test-failed', message: 'The test runner reported a failure.' } : null;
}

/** `excused` are the entries whose failures may explain the status. */
export function exitOf(exitCode: number | null, excused: readonly Entry[]): Exit {
  return { status: exitCode ?? KILLED_STATUS, failures: excused.filter(({ status }) => status === 'failed').length };
}

function isExitExcused({ status, failures }: Exit, known: readonly Exit[]): boolean {
  if (status === 0 || known.some((exit) => exit.status === status && (exit.failures === 0 || failures > 0)))
    return true;
  if (failures === 0 || status > LAST_PLAIN_STATUS) return false;
  // Mocha and Test::More exit with the number of failures, which falls when a patch mends a test that is set aside.
  // Test::More leaves failed subtests out of that number.
  const afterFailures = known.filter((exit) => exit.failures > 0);
  const mayCount = (exit: Exit): boolean =>
    (status === failures && exit.status === exit.failures) ||
    (status <= failures && status < exit.status && exit.status <= exit.failures && failures < exit.failures);
  return afterFailures.length === 0 || afterFailures.some(mayCount);
}

function counts({ may }: ExpectedTest, entry: Entry | undefined): boolean {
  if (may === 'be-absent') return entry !== undefined && entry.status !== 'passed';
  return may === null || (may === 'skip' && entry?.status === 'failed');
}

/** `exit` is null when a test has failed, which explains any status. */
function findSuiteFailure(run: SuiteRun, expected: Expectation, exit: Exit | null): Failure | null {
  const ran = run.entries.filter((entry) => entry.status !== 'skipped' && !isRunnerFailure(entry)).length;
  const { atLeast, referenceRun } = expected;
  if (ran < (atLeast ?? 0))
    return { reason: 'test-not-reported', message: `The suite ran ${ran} tests of at least ${atLeast ?? 0}.` };
  if (exit === null || referenceRun === undefined || isExitExcused(exit, referenceRun.exits)) return null;
  return { reason: 'test-failed', message: `The suite ${describeExit(run)}, and no test in its report explains that.` };
}

/** The tests that count in a run, each with its failure. The suite passes if none has one. */
export function checkRun<Got extends Entry>(run: SuiteRun<Got>, expected: Expectation): CheckedTest<Got>[] {
  const { atLeast, referenceRun } = expected;
  const wanted = expectedTests(expected);
  const varying = new Set(referenceRun?.varying);
  const pairs = pairTests(wanted, run.entries, ({ id }) => varying.has(id));
  const checked = wanted.flatMap((test): CheckedTest<Got>[] => {
    const entry = pairs.get(test);
    const isRenamed = entry !== undefined && nameOf(entry.id) !== nameOf(test.id);
    const found = { id: entry?.id ?? test.id, entry, failure: failureOf(entry) };
    return counts(test, entry) ? [isRenamed ? { ...found, expectedAs: test.id } : found] : [];
  });

  const paired = new Set(pairs.values());
  // An expectation that an earlier release stored does not say which other tests the reference fails.
  const others = referenceRun === undefined && atLeast === null ? [] : run.entries.filter((each) => !paired.has(each));
  for (const entry of others) {
    // A try that the runner repeated does not count. Its last try does, and so does the runner's exit status.
    if (entry.mayBeRetried || entry.status === 'skipped' || (entry.status === 'passed' && atLeast === null)) continue;
    checked.push({ id: entry.id, entry, failure: failureOf(entry) });
  }
  const hasFailedTest = checked.some(({ failure }) => failure !== null);
  const failure = findSuiteFailure(run, expected, hasFailedTest ? null : exitOf(run.exitCode, [...paired]));
  return failure === null ? checked : [...checked, { id: WHOLE_SUITE, entry: undefined, failure }];
}
