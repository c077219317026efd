export { compareOutput } from './compare-output.ts';
export { parseReport } from './report.ts';
export type { ReportedTest } from './reported-test.ts';
