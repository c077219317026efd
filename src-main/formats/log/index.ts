export { compareLogs } from './compare.ts';
export { compareFailures, findLack, isRecognized } from './failure/compare-failures.ts';
export { readFailure, type LoggedFailure } from './failure/read-failure.ts';
export { findFirstError, type LogError } from './first-error.ts';
export { streamSuppliedLog } from './log-bytes.ts';
export { LogFile } from './log-file.ts';
export { OpenLogs } from './open-logs.ts';
export type { LogRow } from './rows.ts';
export { searchLog } from './search.ts';
