export { ARCHITECTURES } from './architecture.ts';
export { CASE_SETS, isInterruption, LABELS, MOST_RERUNS, OUTCOMES, STAGES, SUITES } from './vocabulary.ts';
