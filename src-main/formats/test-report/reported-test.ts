/** One line of a test runner's own report. */
export interface ReportedTest {
  id: string;
  status: 'passed' | 'failed' | 'skipped';
  detail: string;
  seconds: number | null;
}
