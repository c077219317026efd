export { compareOutput } from './compare-output.ts';
export { detectReportFormat, parseReport } from './report.ts';
export { isRunnerFailure, type ReportedTest } from './reported-test.ts';
