import { checkSelection, hasDeadlinePassed, THIS_EVALUATOR, type Competition } from '../../competition/index.ts';
import {
  CHECKER_FAILED,
  isCheckerFailure,
  isInterruption,
  readJson,
  type Blobs,
  type CaseSet,
  type Evaluator,
  type Label,
  type Outcome,
  type PatchFacts,
  type PatchVerdict,
  type Snapshot,
  type TestResult,
} from '../../model/index.ts';
import { rankSnapshot, type RankingRow } from '../../scoring/index.ts';
import { listVersions } from './intake.ts';
import { scoreVisibility } from './visibility.ts';

const LOG_TAIL_BYTES = 64 * 1024;

export interface TrackFeedback extends Pick<RankingRow, 'score' | 'outcomes' | 'labels'> {
  track: string;
  rank: number | null;
  provisional: boolean;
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
}

export interface CaseFeedback {
  case: string;
  track: string;
  case_version: string;
  /** It was judged on an earlier version of the entry or the case. */
  stale: boolean;
  outcome: Outcome;
  reason: string | null;
  patches: PatchFeedback[];
}

export interface TeamFeedback {
  competition: string;
  team: string;
  /** The receipt, for a version that has one. */
  entry_version: string;
  evaluator: Evaluator;
  /** `withheld`: the rules keep results from the teams for now, so `tracks` is empty and `cases` tell no result. */
  public: { withheld: boolean; tracks: TrackFeedback[]; cases: CaseFeedback[] };
  /** Totals alone, and null until the deadline has passed. */
  hidden: { tracks: TrackFeedback[] } | null;
}

function tracksOf(snapshot: Snapshot, team: string, set: CaseSet, showsRank: boolean): TrackFeedback[] {
  return rankSnapshot(snapshot, { set }).tracks.flatMap(({ id, provisional, cases, rows }) => {
    const row = rows.find((each) => each.team === team);
    if (row === undefined || cases === 0) return [];
    return {
      track: id,
      score: row.score,
      rank: showsRank ? row.rank : null,
      provisional,
      outcomes: row.outcomes,
      labels: row.labels,
    };
  });
}

/** Nothing about a private or an adversarial test gets out: not its name, nor what the program printed for it. */
function patchFeedback(blobs: Blobs, facts: PatchFacts, verdict: PatchVerdict): PatchFeedback {
  const { refusal, build, suites } = facts;
  const shown =
    verdict.failure?.reason === 'bypass' || isCheckerFailure(verdict.failure)
      ? verdict.failure
      : (refusal ?? build?.failure ?? suites.public?.failure ?? null);
  const tests = suites.public === null ? [] : (readJson(blobs, suites.public.results) as TestResult[]);
  // A suite's message starts with the name of its test.
  const message = isCheckerFailure(shown) ? 'The checker gave no answer, so an organizer will look.' : shown?.message;
  return {
    name: facts.name,
    label: verdict.label,
    reason: shown?.reason ?? (verdict.failure === null ? null : 'withheld-test'),
    message: message ?? (verdict.failure === null ? null : 'It fails a test that is not public.'),
    notes: facts.notes,
    build_log: build && blobs.read(build.log).subarray(-LOG_TAIL_BYTES).toString('utf8'),
    failed_public_tests: tests.flatMap(({ id, failure }) => (failure === null ? [] : { id, message: failure.message })),
  };
}

/**
 * Says only which patches were taken and whether they have been judged. Even a build's log or a failed public test would
 * give a label away, and on a build track the outcomes add up to the score.
 */
function withoutResult(told: CaseFeedback): CaseFeedback {
  // The checker may have failed on a private test, which would show that the public ones passed.
  const isUnjudged = isInterruption(told.outcome) && told.reason !== CHECKER_FAILED;
  const nothing = { label: null, reason: null, message: null, build_log: null, failed_public_tests: [] };
  return {
    ...told,
    outcome: isUnjudged ? told.outcome : 'judged',
    reason: isUnjudged ? told.reason : null,
    patches: told.patches.map(({ name, notes }) => ({ name, notes, ...nothing })),
  };
}

/** What a team may be told about its own results. */
export async function makeFeedback(competition: Competition, team: string): Promise<TeamFeedback> {
  checkSelection(await competition.roster(), { teams: [team] });
  const snapshot = await competition.snapshot();
  const visibility = scoreVisibility(snapshot);
  const publicCases = new Set(snapshot.cases.filter(({ set }) => set === 'public').map(({ id }) => id));
  const cases = (await competition.verdicts(snapshot)).flatMap((verdict, at): CaseFeedback[] => {
    const attempt = snapshot.results[at];
    if (attempt?.team !== team || !publicCases.has(attempt.case)) return [];
    const patches = attempt.facts.patches.flatMap((facts, place) => {
      const judged = verdict.patches[place];
      return judged === undefined ? [] : patchFeedback(competition.blobs, facts, judged);
    });
    const reason = verdict.failure && (attempt.facts.mishap?.reason ?? patches[0]?.reason ?? verdict.failure.reason);
    return [
      {
        case: attempt.case,
        track: attempt.track,
        case_version: attempt.caseVersion,
        stale: attempt.stale,
        outcome: verdict.outcome,
        reason,
        patches,
      },
    ];
  });
  const receipt = (await listVersions(competition)).findLast((row) => row.team === team && row.status === 'final');
  return {
    competition: snapshot.rules.name,
    team,
    entry_version: receipt?.version ?? snapshot.teams.find(({ id }) => id === team)?.version ?? '',
    evaluator: THIS_EVALUATOR,
    public:
      visibility === 'none'
        ? { withheld: true, tracks: [], cases: cases.map(withoutResult) }
        : { withheld: false, tracks: tracksOf(snapshot, team, 'public', visibility === 'public'), cases },
    hidden: hasDeadlinePassed(snapshot) ? { tracks: tracksOf(snapshot, team, 'hidden', true) } : null,
  };
}
