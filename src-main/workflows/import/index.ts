export { IMPORT_KINDS, type ImportKind, type ImportOptions } from './plan.ts';
export { runImport, type ImportReport } from './run-import.ts';
export { summarizeImport } from './summary.ts';
