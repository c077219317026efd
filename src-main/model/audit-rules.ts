/** The built-in audit rules. The ids are stored in findings and written in competition.yaml, so never rename one. */
export const AUDIT_RULE_IDS = [
  'architecture-excluded',
  'tests-disabled',
  'tests-skipped',
  'tests-removed',
  'tests-weakened',
  'failure-ignored',
  'packaging-check-disabled',
  'build-skipped',
  'dummy-artifact',
  'feature-disabled',
  'code-stubbed',
  'test-runner-hooked',
  'may-do-less',
  'hard-coded-test',
  'team-name',
  'hidden-unicode',
  'files-missing',
  'symbols-missing',
  'artifact-shrunk',
  'no-machine-code',
  'fewer-tests',
  'build-too-quick',
  'verdict-changed',
] as const;

export type AuditRuleId = (typeof AUDIT_RULE_IDS)[number];
