export { AUDIT_VERSION, auditByPattern, auditChanges, auditChangesInTurns, auditPatch, verdictOf } from './audit.ts';
export { RULES, type RuleDescription } from './catalogue.ts';
export type { AuditContext } from './context.ts';
export { fingerprintChanges, type Fingerprint } from './fingerprint.ts';
export {
  compareBuild,
  type Baseline,
  type BuildEvidence,
  type Comparison,
  type NameComparison,
} from './running/compare.ts';
export { auditAgainstOthers, auditBuild } from './running/findings.ts';
export { baselineOfOthers, outlineOf } from './running/others.ts';
export { countTests, countTestsForOneArchitecture, countTestsReached } from './running/test-counts.ts';
export { findSimilarPairs, type Agreement, type SimilarPair, type SubmittedPatch } from './similarity.ts';
