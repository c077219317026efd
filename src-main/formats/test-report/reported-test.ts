/** One entry of a test runner's own report. Several may have the same id. */
export interface ReportedTest {
  id: string;
  status: 'passed' | 'failed' | 'skipped';
  detail: string;
  seconds: number | null;
  /** A later entry has the same id, and the report does not rule out that it is another try of this test. */
  mayBeRetried?: true;
}

const RUNNER_FAILURES = {
  bailOut: '(bail out)',
  plan: '(plan)',
  counts: '(failure in the counts)',
  suiteError: '(error outside a test)',
  cut: '(cut report)',
};

/** A failure that belongs to no test is reported as a failed test of its own, so that it can be set aside like one. */
export function runnerFailure(kind: keyof typeof RUNNER_FAILURES, detail: string): ReportedTest {
  return { id: RUNNER_FAILURES[kind], status: 'failed', detail, seconds: null };
}

export function isRunnerFailure({ id }: { id: string }): boolean {
  return Object.values(RUNNER_FAILURES).some((name) => id.startsWith(name));
}
