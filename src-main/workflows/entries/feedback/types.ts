import type { Evaluator, Label, Outcome, Scoring } from '../../../model/index.ts';
import type { RankingRow } from '../../../scoring/index.ts';
import type { SmokeTest } from '../validation/smoke-test.ts';
import type { ScoredVersion } from '../validation/version-scores.ts';

// The public JSON of `feedback`, hence the snake case. The text and the page are written from this alone.

export interface TrackFeedback extends Pick<RankingRow, 'score' | 'outcomes' | 'labels'> {
  track: string;
  scoring: Scoring;
  rank: number | null;
  provisional: boolean;
  /** Some results that count are still an earlier version's, so no score, rank or count is given. */
  awaits_run: boolean;
}

export interface PatchFeedback {
  name: string;
  label: Label | null;
  reason: string | null;
  message: string | null;
  notes: string[];
  /** The end of the log. */
  build_log: string | null;
  failed_public_tests: { id: string; message: string }[];
  /** The start of the change as it was applied, or as it was sent if it did not apply. */
  diff: string | null;
  /** Of a failed build, with the lines around it. */
  first_error: { line: number; before: string[]; text: string; after: string[] } | null;
  /** The audit's questions that an organizer has yet to decide. Their messages may quote the reference, and stay out. */
  open_findings: { rule: string; path: string | null; line: number | null }[];
  /** The accepted adversarial tests that it fails, without their authors. */
  failed_rebuttal_tests: string[];
}

export interface CaseFeedback {
  case: string;
  track: string;
  case_version: string;
  /** It was judged on an earlier version of the entry or the case. */
  stale: boolean;
  outcome: Outcome;
  reason: string | null;
  /** What went wrong with the entry apart from any one patch. */
  message: string | null;
  points: number | null;
  solved: boolean;
  void: boolean;
  /** The end of what the team's agent printed. */
  agent_log: string | null;
  patches: PatchFeedback[];
}

/** A case that ended otherwise than for the version before. */
export interface CaseChange {
  case: string;
  before: string;
  now: string;
  direction: 'better' | 'worse' | 'same';
}

export interface TeamFeedback {
  competition: string;
  team: string;
  /** The receipt, for a version that has one. */
  entry_version: string;
  evaluator: Evaluator;
  disqualified: boolean;
  public: {
    /** The rules keep results from the teams for now, so `tracks` is empty and `cases` tell no result. */
    withheld: boolean;
    tracks: TrackFeedback[];
    cases: CaseFeedback[];
    /** The cases that this version has not been judged on. Where `cases` has one of them, that is an earlier version's. */
    pending: string[];
    smoke_tests: (SmokeTest & { track: string })[];
  };
  /** Totals alone, and null until they may be told. */
  hidden: { tracks: TrackFeedback[] } | null;
  /** Oldest first. */
  versions: Pick<ScoredVersion, 'number' | 'version' | 'received' | 'status' | 'scores'>[];
  /** Against the last version before this one that was judged. */
  since: { number: number; changes: CaseChange[] } | null;
}
