export { IMPORT_KINDS, type ImportKind, type ImportOptions } from './plan.ts';
export { importInto, runImport, writesEntries, type ImportReport, type ImportRequest } from './run-import.ts';
export { groupSkipped, summarizeImport } from './summary.ts';
