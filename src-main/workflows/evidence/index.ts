export { findLogs, chooseLog, type LogRequest } from './find-logs.ts';
export { listPatchTests } from './patch-tests.ts';
export { saveResults } from './save-results.ts';
export { readPart, type LogPart } from './stored-logs.ts';
