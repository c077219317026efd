export { importInto, importProgress, mayRunSetUps, writesEntries } from './import-into.ts';
export { IMPORT_KINDS, type ImportKind, type ImportOptions } from './plan.ts';
export { runImport, type ImportReport, type ImportRequest } from './run-import.ts';
export { findFailure, groupSkipped, summarizeImport } from './summary.ts';
