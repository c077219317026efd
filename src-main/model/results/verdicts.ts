import type { Finding } from '../facts/attempt.ts';
import type { Failure } from '../facts/trial.ts';
import type { AuditVerdict, Label, Outcome } from '../vocabulary.ts';

// What the facts earn under the rules and the decisions. Derived, never the source of truth.

export interface JudgedFinding extends Finding {
  /** Null while no organizer has ruled; a deferred finding is still undecided. */
  ruling: 'clear' | 'uphold' | 'defer' | null;
}

export interface PatchVerdict {
  name: string;
  /** Null on a build track, under a fault or a cancellation, and when only the public tests could be run and passed. */
  label: Label | null;
  points: number | null;
  /** After the track's settings and the organizers' rulings. */
  audit: AuditVerdict;
  /** False for a patch that never reached the audit, such as one that does not apply. Its `audit` is then `pass`. */
  audited: boolean;
  /** With the track's severities, and without the rules that it turned off. */
  findings: JudgedFinding[];
  failure: Failure | null;
  /** False for a patch that gives the same tree as an earlier patch. */
  counted: boolean;
  /** Accepted adversarial tests that it has yet to face. */
  awaitedTests: number;
}

export interface Verdict {
  attempt: number;
  track: string;
  team: string;
  case: string;
  outcome: Outcome;
  failure: Failure | null;
  /** In the order of the attempt's patches. */
  patches: PatchVerdict[];
  /** The case's points on a patch-quality track, 1 or 0 on a build track; null when it does not count. */
  points: number | null;
  /** A success, or a counted patch that is `correct` or better. */
  solved: boolean;
  /** The case is void for every team. */
  void: boolean;
  stale: boolean;
  /** The team is in no ranking, so its points count for nothing. */
  disqualified: boolean;
}
