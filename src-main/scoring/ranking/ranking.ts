import type { CaseEvidence, CaseSet, Caveat, Label, Outcome, Scoring, TieBreak } from '../../model/index.ts';

// The public JSON of `rank` and `export`, hence the snake case.

/** Totals over the evaluated cases. A figure is null unless it was measured on every one of them. */
export interface UsageTotals {
  response_seconds: number | null;
  agent_seconds: number | null;
  /** Of every patch that was built. */
  build_seconds: number | null;
  cpu_seconds: number | null;
  /** The maximum, not a sum. */
  peak_memory_bytes: number | null;
  gpu_seconds: number | null;
  tokens: number | null;
  cost_usd: number | null;
  model_calls: number | null;
  tool_calls: number | null;
  feedback_builds: number | null;
}

/** Over the counted patches of the evaluated cases. */
export interface RepairTotals {
  patches: number;
  lines_added: number;
  lines_removed: number;
  files_changed: number;
  /** Lines added plus removed; null when no patch applied. */
  median_patch_lines: number | null;
}

/** What became of one criterion among the teams that were still tied when its turn came. */
export interface TieStep {
  criterion: TieBreak;
  /** `decided`: the tied teams did not all have the same figure, though some of them may still be tied. */
  result: 'decided' | 'equal' | 'skipped';
  /** This team's figure, rounded to the track's step: seconds, lines, files, tokens, US dollars or MiB. */
  value: number | null;
  /** How many cases the figure covers. */
  cases: number;
  /** Why the criterion was skipped. A build time says nothing if a compiler cache helped the build. */
  cause?: 'no-common-case' | 'compiler-cache' | 'not-measured';
  /** Set if a tied team's time was measured while other work on the machine slowed it. */
  contended?: true;
  /** The memory was measured where agents write to the disk, so it includes the kernel's cache of their files. */
  with_file_cache?: true;
}

export interface Tie {
  /** How many teams have this score, this one included. */
  teams: number;
  /** The last criterion that set this team apart from another; null when none did. */
  broken_by: TieBreak | null;
  /** It still shares its rank. */
  shared: boolean;
  steps: TieStep[];
}

export interface RankingRow {
  /** Null for a team with no score. */
  rank: number | null;
  team: string;
  name: string | null;
  members: string[];
  score: number | null;
  /** The exact score in lowest terms, such as `1/3` or `-4`. */
  fraction: string | null;
  solved_cases: number;
  /** The denominator. */
  evaluated_cases: number;
  /** Judged and not void, but left out of the score. */
  excluded_cases: number;
  unjudged_cases: number;
  /** Over the cases that are not void. */
  outcomes: Record<Outcome, number>;
  /** Counted patches; null on a build track. */
  labels: Record<Label, number> | null;
  usage: UsageTotals;
  repairs: RepairTotals;
  /** Null when no other team has this score. */
  tie: Tie | null;
}

export interface VoidCase {
  case: string;
  reason: 'passes-as-it-stands' | 'decision' | 'denominator-rule';
  message: string;
}

export interface TrackRanking {
  id: string;
  name: string | null;
  /** What it is a sub-track of. Absent if it stands alone. */
  group?: string;
  scoring: Scoring;
  provisional: boolean;
  /** Why it is provisional. */
  caveats: Caveat[];
  /** A result came from the host runner, which has no isolation. */
  unofficial: boolean;
  /** In this set, without the void ones. */
  cases: number;
  void_cases: VoidCase[];
  /** What each case has to compare repairs with. Absent for a final or a bundle of version 1.0.0. */
  evidence?: (CaseEvidence & { case: string })[];
  disqualified: { team: string; reason: string }[];
  tie_break: TieBreak[];
  /** What the amendments since the freeze changed. */
  changes: string[];
  rows: RankingRow[];
}

export interface Ranking {
  competition: string;
  set: CaseSet;
  frozen: boolean;
  /** From 1; each amendment after the freeze raises it. */
  edition: number;
  /** Of any track. */
  provisional: boolean;
  unofficial: boolean;
  tracks: TrackRanking[];
}
