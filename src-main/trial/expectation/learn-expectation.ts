import { isRunnerFailure } from '../../formats/test-report/index.ts';
import { kindOf, type Expectation, type ReferenceRun, type ReportSource, type TestResult } from '../../model/index.ts';
import { exitOf, SKIPPED, WHOLE_SUITE, type SuiteRun } from './check-run.ts';
import { pairTests, type Entry, type ExpectedTest } from './pair-tests.ts';
import { nameOf, stableNameOf } from './test-ids.ts';

export interface ObservedRun extends SuiteRun {
  source: ReportSource | undefined;
}

/** One test through all the tries of the reference. */
export interface ObservedTest extends ExpectedTest {
  /** Null where a try did not report it. */
  statuses: (Entry['status'] | null)[];
  /** Its name changes in more than an address, a date, a time or a line number. */
  varies: boolean;
}

/** What the `suite` command reported, from results that were judged with no expectation. */
export function observedRun(results: readonly TestResult[]): ObservedRun {
  const own = results.filter((result) => kindOf(result).judgedBy === 'report' && result.id !== WHOLE_SUITE);
  const entries = own.map(({ id, status, failure, mayBeRetried }): Entry => {
    const isSkipped = failure?.reason === SKIPPED;
    return { id, status: status === 'passed' ? 'passed' : isSkipped ? 'skipped' : 'failed', mayBeRetried };
  });
  return { entries, exitCode: own[0] ? own[0].exitCode : 0, source: own[0]?.source };
}

function firstSeen({ id, status, mayBeRetried }: Entry, earlierTries: number): ObservedTest {
  const may = status === 'passed' ? (mayBeRetried ? 'be-absent' : null) : status === 'skipped' ? 'skip' : 'fail';
  return { id, may, statuses: [...Array<null>(earlierTries).fill(null), status], varies: false };
}

/** Follows each test through the tries, whatever its name is in each. A test that is not stable may fail. */
export function observeTests([first, ...later]: readonly SuiteRun[]): ObservedTest[] {
  const tests = (first?.entries ?? []).map((entry) => firstSeen(entry, 0));
  later.forEach(({ entries }, at) => {
    const pairs = pairTests(tests, entries, (test) => !isRunnerFailure(test));
    for (const test of tests) {
      const entry = pairs.get(test);
      const status = entry?.status ?? null;
      test.statuses.push(status);
      test.varies ||= entry !== undefined && stableNameOf(entry.id) !== stableNameOf(test.id);
      const isStable = status === test.statuses[0] || (status === null && test.may !== null);
      if (!isStable) test.may = 'fail';
    }
    const paired = new Set(pairs.values());
    const names = new Set([...paired].map(({ id }) => nameOf(id)));
    for (const entry of entries) {
      const isRetry = entry.mayBeRetried === true || (entry.status === 'skipped' && names.has(nameOf(entry.id)));
      if (paired.has(entry) || isRetry) continue;
      tests.push({ ...firstSeen(entry, at + 1), may: entry.status === 'skipped' ? 'skip' : 'fail' });
    }
  });
  return tests;
}

export function expectationOf(tests: readonly ObservedTest[], runs: readonly ObservedRun[]): Expectation {
  const exits = runs
    .map(({ exitCode, entries }) => exitOf(exitCode, entries))
    .filter(({ status, failures }) => status !== 0 || failures > 0);
  const source = runs[0]?.source;
  const referenceRun: ReferenceRun = {
    ...(source && { source }),
    exits: [...new Map(exits.map((exit) => [`${exit.status} ${exit.failures}`, exit])).values()],
    others: tests.flatMap(({ id, may }, at) => (may === null ? [] : { id, at, may })),
    varying: tests.flatMap(({ id, varies }) => (varies ? id : [])),
  };
  return { ids: tests.flatMap(({ id, may }) => (may === null ? id : [])), atLeast: null, referenceRun };
}
