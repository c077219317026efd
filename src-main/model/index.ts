export { isForOneArchitecture, withoutArchitecture } from './architecture-words.ts';
export { ARCHITECTURES, DEBIAN_ARCHITECTURE, parseArchitecture, type Architecture } from './architecture.ts';
export { AUDIT_RULE_IDS, type AuditRuleId } from './audit-rules.ts';
export { putJson, readJson, type Blobs } from './content/blobs.ts';
export {
  describeDrift,
  type Drift,
  type Evaluator,
  type PinnedCalibration,
  type PinnedImage,
  type Pins,
} from './content/pins.ts';
export {
  isBroken,
  type BrokenCase,
  type CasePlace,
  type CaseVersion,
  type DependencyLock,
  type EntryVersion,
  type ImageSource,
  type ImportedUsage,
  type LockedPackage,
  type OfferedPatch,
  type Roster,
  type Submission,
  type TestSet,
  type TestSets,
} from './content/roster.ts';
export {
  fileOf,
  hashTree,
  loadTree,
  openSource,
  overlayTree,
  sortTree,
  storeOverlay,
  storeTree,
  type FileChange,
  type FileState,
  type Source,
  type Tree,
  type TreeEntry,
  type TreeFile,
  type TreeRef,
} from './content/tree.ts';
export type {
  AppliedPatch,
  Attempt,
  AttemptFacts,
  AttemptFailure,
  Finding,
  PatchFacts,
  Purpose,
  StageRecord,
} from './facts/attempt.ts';
export type { KeptFiles } from './facts/kept-files.ts';
export type {
  Calibration,
  CompilerCache,
  Control,
  Expectation,
  NativeCompilers,
  SetAsideTest,
} from './facts/calibration.ts';
export type {
  Artifact,
  BuildFacts,
  EarlierTry,
  Failure,
  ForeignCode,
  RunEnvironment,
  SuiteFacts,
  TestResult,
  TrialFacts,
} from './facts/trial.ts';
export { NO_USAGE, type ModelTokens, type Usage, type UsageFigure } from './facts/usage.ts';
export { appealsOf, shortAppealId, type Appeal, type Remedy } from './journal/appeals.ts';
export { chainEntry, findBrokenLink, type JournalDraft } from './journal/chain.ts';
export {
  APPEAL_SUBJECTS,
  journalEntrySchema,
  standingEntries,
  type Decision,
  type DecisionOf,
  type JournalEntry,
  type RejudgedResult,
} from './journal/decisions.ts';
export { entriesInForce, subjectOf } from './journal/in-force.ts';
export { namesInRelation, splitRelations } from './package-relations.ts';
export { CHECKER_FAILED, isCheckerFailure, isProvokable } from './results/checker-failure.ts';
export { atPrices, COST_METHOD, costOf, hasPrice } from './results/cost.ts';
export {
  describeComparison,
  describeEvidence,
  EVIDENCE_KINDS,
  summarizeEvidence,
  type BuildOutline,
  type CaseEvidence,
  type TestCount,
  type TestCounts,
} from './results/evidence.ts';
export type { Activity, EngineLoad, QueuedJob, RunProgress, RunSummary } from './results/progress.ts';
export type { BuildError, FailureCategory, Qualification, QualificationResult } from './results/qualification.ts';
export { loadAdversarialTest, storeAdversarialTest, type AdversarialTrial } from './results/rebuttal.ts';
export {
  isKillInDoubt,
  protocolOf,
  type AdversarialResult,
  type Amendment,
  type Caveat,
  type Snapshot,
  type SnapshotCase,
  type SnapshotResult,
  type SnapshotTeam,
} from './results/snapshot.ts';
export { triesBeyondDoubt, type RetryCause } from './results/tries.ts';
export type { JudgedFinding, PatchVerdict, Verdict } from './results/verdicts.ts';
export type { LimitUse, Weakness, WeaknessEvidence } from './results/weakness.ts';
export { hasRebuttal, scoringOf, type Scoring } from './scorings/table.ts';
export { auditPatternSchema, type AuditPattern } from './settings/audit.ts';
export { architectureSchema, caseSchema, type CaseSettings } from './settings/case.ts';
export { SUITE_PRESETS, type SuitePreset } from './suite-presets.ts';
export { competitionSchema, resolveRules, type Rules, type Track } from './settings/competition.ts';
export { entrySchema, type EntrySettings } from './settings/entry.ts';
export { count, keyword, listOf, numeric, positive, text, utcMoment } from './settings/fields.ts';
export { rulesForm, type FormCard, type FormField } from './settings/form.ts';
export {
  caseAffecting,
  inReleasedOrder,
  limitsAffecting,
  RESULT_EFFECTS,
  rulesAffecting,
  trackAffecting,
  unlessEmpty,
} from './settings/key-parts.ts';
export {
  DEFAULT_LIMITS,
  FALLBACK_STACK_MB,
  MIB,
  resolveLimits,
  type LimitOverrides,
  type Limits,
} from './settings/limits.ts';
export type { ModelSettings } from './settings/models.ts';
export type { ReferenceRun, ReportFormat, ReportSource } from './settings/reference-run.ts';
export { innerSchema } from './settings/setting.ts';
export {
  failurePrefix,
  fileNameOf,
  kindOf,
  partsOf,
  TEST_KINDS,
  textsOf,
  type AdversarialTest,
  type Test,
  type TestKindName,
} from './test-kinds/table.ts';
export type { SizedBlob, TestParts } from './test-kinds/test-kind.ts';
export {
  CASE_SETS,
  isInterruption,
  LABELS,
  MAX_PATCHES_PER_CASE,
  MOST_RERUNS,
  OUTCOMES,
  PATCH_READINGS,
  PROTOCOL,
  RUNNER_KINDS,
  SHARED_FOLDERS,
  STAGES,
  SUITES,
  type AuditVerdict,
  type CaseSet,
  type Label,
  type Outcome,
  type PatchReading,
  type RunnerKind,
  type SharedFolder,
  type StageName,
  type SuiteName,
  type TieBreak,
} from './vocabulary.ts';
export { isMostlyFaults } from './results/mostly-faults.ts';
export { namesOfTeams } from './results/team-names.ts';
