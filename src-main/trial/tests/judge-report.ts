import {
  detectReportFormat,
  isRunnerFailure,
  parseReport,
  type ReportedTest,
} from '../../formats/test-report/index.ts';
import { compareNatural } from '../../lib/index.ts';
import type { Blobs, Expectation, Failure, ReportSource, TestResult } from '../../model/index.ts';
import type { StepRun } from '../driver/step.ts';
import { checkRun, failureOf, WHOLE_SUITE } from '../expectation/check-run.ts';
import { numberNamesakes } from '../expectation/test-ids.ts';
import { describeExit } from '../workbench.ts';

/** The standard error comes last, since some runners report there. */
function printedBy({ stdout, stderr }: StepRun): Buffer {
  const gap = stdout.length === 0 || stdout.toString('latin1', stdout.length - 1) === '\n' ? '' : '\n';
  return stderr.length === 0 ? stdout : Buffer.concat([stdout, Buffer.from(gap), stderr]);
}

/** The report is read where and as the reference's was, so what a patch prints or writes cannot change that. */
function readReport(run: StepRun, known: ReportSource | undefined): [ReportedTest[], ReportSource] | null {
  const place = known?.place ?? (run.report?.length ? 'file' : 'output');
  const report = place === 'file' ? run.report : printedBy(run);
  if (report !== null && report.length > run.step.outputBytes) return null;
  const text = report?.toString('utf8') ?? '';
  const format = known?.format ?? detectReportFormat(text);
  const tests = parseReport(text, format);
  return tests && [numberNamesakes(tests), { format, place }];
}

/**
 * The results of a `suite` command. With no expectation, as on the reference, they are all that it reported, in order.
 * `setAside` matters only to an expectation that an earlier release stored, since a newer one lists those tests itself.
 */
export function judgeReport(
  blobs: Pick<Blobs, 'put'>,
  run: StepRun,
  expected: Expectation | null,
  setAside: ReadonlySet<string>,
): TestResult[] {
  const printed = blobs.put(printedBy(run));
  const resultOf = (id: string, entry: ReportedTest | undefined, failure: Failure | null): TestResult => ({
    id,
    kind: 'suite',
    status: failure ? 'failed' : 'passed',
    failure,
    exitCode: run.exitCode,
    seconds: id === WHOLE_SUITE ? run.seconds : (entry?.seconds ?? null),
    output: failure && (entry?.detail ? blobs.put(entry.detail) : printed),
    errors: null,
  });
  const whole = (failure: Failure): TestResult[] => [resultOf(WHOLE_SUITE, undefined, failure)];
  if (run.limit !== null) return whole(run.limit);
  const report = readReport(run, expected?.referenceRun?.source);
  if (report === null) return whole({ reason: 'output-limit', message: "The suite's report is too large to read." });
  const [entries, source] = report;
  if (entries.every(isRunnerFailure))
    return whole({ reason: 'test-not-reported', message: `The suite ${describeExit(run)} and reported no test.` });

  if (expected === null) {
    return entries.map((entry, at) => ({
      ...resultOf(entry.id, entry, failureOf(entry)),
      ...(entry.mayBeRetried && { mayBeRetried: true }),
      ...(at === 0 && { source }),
    }));
  }
  // The first failure gives the reason, and a test says more than the suite as a whole does.
  const isOfSuite = (test: { id: string }): number =>
    Number(test.id === WHOLE_SUITE) * 2 + Number(isRunnerFailure(test));
  return checkRun({ entries, exitCode: run.exitCode }, expected)
    .filter(({ id }) => expected.referenceRun !== undefined || !setAside.has(id))
    .sort((a, b) => isOfSuite(a) - isOfSuite(b) || compareNatural(a.id, b.id))
    .map(({ id, entry, failure, expectedAs }) => ({
      ...resultOf(id, entry, failure),
      ...(expectedAs !== undefined && { expectedAs }),
    }));
}
