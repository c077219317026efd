import type { CompetitionView } from '../../competition/index.ts';
import { flatMapInTurns } from '../../lib/index.ts';
import type { Attempt, Snapshot, SnapshotResult } from '../../model/index.ts';
import { fractionToNumber, placeTeams, scoresheets, type Scoresheet } from '../../scoring/index.ts';

const MOST_POINTS = 60;

export interface HistoryPoint {
  /** Counts the submissions, of all teams, in the order in which their judging ended. */
  submission: number;
  /** The team that made the submission. */
  by: string;
  track: string;
  team: string;
  rank: number;
  score: number;
}

/** The index of the last attempt of each version that a team submitted. */
function endsOfSubmissions(attempts: readonly Attempt[]): number[] {
  const lastOfTeam = new Map<string, { at: number; version: string }>();
  const ends: number[] = [];
  attempts.forEach(({ team, entryVersion }, at) => {
    const last = lastOfTeam.get(team);
    if (last !== undefined && last.version !== entryVersion) ends.push(last.at);
    lastOfTeam.set(team, { at, version: entryVersion });
  });
  return [...ends, ...[...lastOfTeam.values()].map(({ at }) => at)].sort((a, b) => a - b);
}

const histories = new WeakMap<Snapshot, Promise<HistoryPoint[]>>();

/** The public ranking after each submission, under today's rules and decisions. */
export async function rankHistory(competition: CompetitionView): Promise<HistoryPoint[]> {
  const snapshot = await competition.snapshot();
  const history = histories.get(snapshot) ?? replay(competition, snapshot);
  histories.set(snapshot, history);
  return history;
}

/** Scores again only the team whose results changed, unless one team's outcome can void a case for all. */
function rescore(
  snapshot: Snapshot,
  standing: ReadonlyMap<string, SnapshotResult[]>,
  changed: string,
  before: readonly Scoresheet[] | null,
): Scoresheet[] {
  const sheetsOf = (results: SnapshotResult[]): Scoresheet[] =>
    scoresheets({ ...snapshot, results }, { set: 'public' });
  const mayVoid = snapshot.rules.tracks.some(({ denominator }) => Object.values(denominator).includes('void-case'));
  if (before === null || mayVoid) return sheetsOf([...standing.values()].flat());
  return sheetsOf(standing.get(changed) ?? []).map((sheet, at) => ({
    ...sheet,
    teams: sheet.teams.map((own, row) => (own.team.id === changed ? own : (before[at]?.teams[row] ?? own))),
  }));
}

/** At full size this takes seconds, so other screens' queries get a turn between the rankings. */
function replay(competition: CompetitionView, snapshot: Snapshot): Promise<HistoryPoint[]> {
  const publicCases = new Set(snapshot.cases.flatMap(({ id, set }) => (set === 'public' ? id : [])));
  const attempts = competition.store.attempts
    .withPurpose('official')
    .filter((attempt) => publicCases.has(attempt.case));
  const ends = endsOfSubmissions(attempts);
  const numbers = new Map(ends.map((at, place) => [at, place + 1]));
  // Both are by team.
  const judged = new Map<string, Map<string, SnapshotResult>>();
  const standing = new Map<string, SnapshotResult[]>();
  let sheets: Scoresheet[] | null = null;
  return flatMapInTurns([...attempts.entries()], ([at, attempt]) => {
    const own = judged.get(attempt.team) ?? new Map<string, SnapshotResult>();
    judged.set(attempt.team, own.set(attempt.case, { ...attempt, stale: false }));
    const submission = numbers.get(at);
    if (submission === undefined) return [];
    // Other teams' versions may be half judged at this moment, and count only once they are whole.
    standing.set(attempt.team, [...own.values()]);
    if (submission <= ends.length - MOST_POINTS) return [];
    sheets = rescore(snapshot, standing, attempt.team, sheets);
    // A whole ranking would also work out caveats and totals, which the history does not show.
    return sheets.flatMap(({ track, teams }) =>
      placeTeams(track, teams).flatMap(({ contender: { team, score }, rank }) =>
        score === null || rank === null
          ? []
          : { submission, by: attempt.team, track: track.id, team: team.id, rank, score: fractionToNumber(score) },
      ),
    );
  });
}
