export { dryRun, type DryRun, type DryRunRequest } from './dry-run.ts';
export { readEntryToTry, type EntryToTry } from './entry-to-try.ts';
export { hasPassed } from './has-passed.ts';
export { lookAtEntry, type Look } from './look.ts';
export { auditWithoutCase } from './audit-without-case.ts';
