import { checkSelection, hasDeadlinePassed, THIS_EVALUATOR, type Competition } from '../../competition/index.ts';
import {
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
  /** Its end. */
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
  /** `tracks` is empty while the rules keep scores from the teams. */
  public: { tracks: TrackFeedback[]; cases: CaseFeedback[] };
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
    verdict.failure?.reason === 'bypass'
      ? verdict.failure
      : (refusal ?? build?.failure ?? suites.public?.failure ?? null);
  const tests = suites.public === null ? [] : (readJson(blobs, suites.public.results) as TestResult[]);
  return {
    name: facts.name,
    label: verdict.label,
    reason: shown?.reason ?? (verdict.failure === null ? null : 'withheld-test'),
    message: shown?.message ?? (verdict.failure === null ? null : 'It fails a test that is not public.'),
    notes: facts.notes,
    build_log: build && blobs.read(build.log).subarray(-LOG_TAIL_BYTES).toString('utf8'),
    failed_public_tests: tests.flatMap(({ id, failure }) => (failure === null ? [] : { id, message: failure.message })),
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
    public: { tracks: visibility === 'none' ? [] : tracksOf(snapshot, team, 'public', visibility === 'public'), cases },
    hidden: hasDeadlinePassed(snapshot) ? { tracks: tracksOf(snapshot, team, 'hidden', true) } : null,
  };
}
