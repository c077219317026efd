export { compareLogs } from './compare.ts';
export { findFirstError, type LogError } from './first-error.ts';
export { LogFile } from './log-file.ts';
export { OpenLogs } from './open-logs.ts';
export type { LogRow } from './rows.ts';
export { searchLog } from './search.ts';
