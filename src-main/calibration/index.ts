export { artifactsOf, baselineOf, evidenceOfBuild, evidenceOfCase } from './baseline.ts';
export { calibrate, calibrateForJudging } from './calibrate.ts';
export { diagnoseCase, type CaseDiagnosis } from './health/case-conditions.ts';
export { caseHealth, type CaseHealth } from './health/case-health.ts';
export { describeWeaknessKind, findWeaknesses, WEAKNESS_KINDS } from './health/weaknesses.ts';
export type { CaseUnderReview } from './health/weakness-kind.ts';
export { calibrationChanges } from './pinned-calibration.ts';
export { referenceOutputs } from './reference-outputs.ts';
export { unlessLost } from './reference-results.ts';
