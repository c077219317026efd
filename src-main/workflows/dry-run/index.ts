export { isAgent, readDropped } from './dropped.ts';
export { dryRun, type DryRun, type DryRunRequest } from './dry-run.ts';
export { readPatchesToTry } from './patches-to-try.ts';
export { auditWithoutCase } from './audit-without-case.ts';
