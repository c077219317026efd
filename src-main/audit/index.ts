export { AUDIT_VERSION, auditChanges, auditPatch, verdictOf } from './audit.ts';
export { RULES, type RuleDescription } from './catalogue.ts';
export type { AuditContext } from './context.ts';
export { fingerprintChanges, type Fingerprint } from './fingerprint.ts';
export { auditBuild, type BuildEvidence } from './running.ts';
export { findSimilarPairs, type Agreement, type SimilarPair, type SubmittedPatch } from './similarity.ts';
