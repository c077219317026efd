export { calibrate, calibrateForJudging } from './calibrate.ts';
export { caseHealth, type CaseHealth } from './case-health.ts';
export { referenceOutputs } from './reference-outputs.ts';
