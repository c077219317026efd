import { parseReport, type ReportedTest } from '../../formats/test-report/index.ts';
import type { Blobs, Expectation, Failure, TestResult } from '../../model/index.ts';
import type { StepRun } from '../driver/step.ts';
import { describeExit } from '../workbench.ts';

/** Stands for the `suite` command itself when it gave no report to go by. */
export const WHOLE_SUITE = '(suite)';
export const SKIPPED = 'test-skipped';

function failureOf(test: ReportedTest | undefined): Failure | null {
  if (test === undefined) return { reason: 'test-not-reported', message: 'The test runner did not report it.' };
  if (test.status === 'skipped') return { reason: SKIPPED, message: 'It was skipped.' };
  return test.status === 'failed' ? { reason: 'test-failed', message: 'The test runner reported a failure.' } : null;
}

/** The results of a `suite` command. With no expectation, as on the reference, they are all that it reported. */
export function judgeReport(
  blobs: Blobs,
  run: StepRun,
  expected: Expectation | null,
  setAside: ReadonlySet<string>,
): TestResult[] {
  const printed = blobs.put(run.stdout);
  const common = { kind: 'suite', exitCode: run.exitCode, errors: null } as const;
  const whole = (failure: Failure): TestResult[] => [
    { ...common, id: WHOLE_SUITE, status: 'failed', failure, seconds: run.seconds, output: printed },
  ];
  if (run.limit !== null) return whole(run.limit);
  const report = run.report ?? run.stdout;
  const tests = report.length > run.step.outputBytes ? null : parseReport(report.toString('utf8'));
  if (tests === null) return whole({ reason: 'output-limit', message: "The suite's report is too large to read." });
  const reported = new Map(tests.map((test) => [test.id, test]));
  if (reported.size === 0) {
    return whole({ reason: 'test-not-reported', message: `The suite ${describeExit(run)} and reported no test.` });
  }
  const ran = [...reported.values()].filter(({ status }) => status !== 'skipped').map(({ id }) => id);
  const ids = expected === null ? [...reported.keys()] : [...expected.ids, ...(expected.atLeast === null ? [] : ran)];
  const results = [...new Set(ids)]
    .filter((id) => !setAside.has(id))
    .map((id): TestResult => {
      const test = reported.get(id);
      const failure = failureOf(test);
      const output = failure === null ? null : test?.detail ? blobs.put(test.detail) : printed;
      return { ...common, id, status: failure ? 'failed' : 'passed', failure, seconds: test?.seconds ?? null, output };
    });
  const atLeast = expected?.atLeast ?? 0;
  if (ran.length >= atLeast) return results;
  return [
    ...results,
    ...whole({ reason: 'test-not-reported', message: `The suite ran ${ran.length} tests of at least ${atLeast}.` }),
  ];
}
