export { ARCHITECTURES } from './architecture.ts';
export { CHECKER_FAILED } from './results/checker-failure.ts';
export { describeComparison, describeEvidence, summarizeEvidence } from './results/evidence.ts';
export { scoringOf } from './scorings/table.ts';
export { SUITE_PRESETS } from './suite-presets.ts';
export { failurePrefix, kindOf, partsOf, TEST_KINDS, textsOf } from './test-kinds/table.ts';
export { CASE_SETS, isInterruption, LABELS, MOST_RERUNS, OUTCOMES, STAGES, SUITES } from './vocabulary.ts';
export { isMostlyFaults } from './results/mostly-faults.ts';
