import type { Ranking, RankingRow } from '../../scoring/index.ts';

function rowsAsReleased(rows: readonly RankingRow[]): unknown[] {
  const lastRank = rows.filter(({ rank }) => rank !== null).length + 1;
  return rows.map(({ rank, tie, ...row }) => ({
    ...row,
    rank: rank ?? lastRank,
    tie: tie && { ...tie, steps: tie.steps.map(({ cases, cause, ...step }) => step) },
  }));
}

/** The ranking as version 1.0.0 wrote it: teams with no score shared the last rank, and a tie's steps had fewer fields. */
export function asReleased(ranking: Ranking): unknown {
  return { ...ranking, tracks: ranking.tracks.map((track) => ({ ...track, rows: rowsAsReleased(track.rows) })) };
}
