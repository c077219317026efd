export { ARCHITECTURES } from './architecture.ts';
export {
  CASE_SETS,
  isInterruption,
  LABELS,
  MOST_RERUNS,
  OUTCOMES,
  SCORINGS,
  STAGES,
  SUITES,
  TIE_BREAKS,
} from './vocabulary.ts';
