import type { TieBreak } from '../vocabulary.ts';

interface Common {
  /** For headings, such as "Patch quality". */
  title: string;
  /** How many of a team's patches for one case are judged, taken in the order of their names. */
  patchesPerCase: number;
  /** Whether an agent's patches count although the agent crashed, broke the output contract or reported no fix. */
  keepsPatchesOfFailedAgent: boolean;
  /** Whether `check` warns about a case whose public or private suite is empty. */
  expectsTests: boolean;
  /** Used by a track that sets no `tie_break`. */
  defaultTieBreak: readonly TieBreak[];
}

/** Each patch gets a label, and a case earns what the track's `points` and `aggregate` make of the labels. */
interface ByLabels extends Common {
  caseResult: 'labels';
  score: 'sum';
  allowsRebuttal: boolean;
}

/** A case earns 1 if a judged patch passes everything, and otherwise 0. */
interface ByPassing extends Common {
  caseResult: 'pass-or-fail';
  /** A rate is the share of evaluated cases that were solved, and is shown as a percentage. */
  score: 'rate' | 'sum';
  /** An adversarial test can only lower a label, so it would change nothing here. */
  allowsRebuttal: false;
}

/** All that Patchcourt needs to know about one way of scoring a track. */
export type ScoringDefinition = ByLabels | ByPassing;
