import type { Snapshot } from '../../model/index.ts';
import { rankScoresheets } from '../ranking/rank.ts';
import type { Ranking, RankingRow, TrackRanking } from '../ranking/ranking.ts';
import { scoresheets, type RankOptions } from '../ranking/scoresheet.ts';
import { breakdownsOf, type Breakdown } from './breakdowns.ts';
import { uncertaintyOf, type Uncertainty } from './uncertainty.ts';

export type ReportRow = RankingRow & Uncertainty;

export interface TrackReport extends Omit<TrackRanking, 'rows'> {
  rows: ReportRow[];
  breakdowns: Breakdown[];
}

/** A ranking with the figures that cost more to compute. */
export interface Report extends Omit<Ranking, 'tracks'> {
  tracks: TrackReport[];
}

export function reportSnapshot(snapshot: Snapshot, options: RankOptions = {}): Report {
  const sheets = scoresheets(snapshot, options);
  const ranking = rankScoresheets(snapshot, sheets, options);
  const tracks = ranking.tracks.flatMap((track, at): TrackReport[] => {
    const sheet = sheets[at];
    if (sheet === undefined) return [];
    const uncertainty = uncertaintyOf(sheet);
    const rows = track.rows.map((row): ReportRow => {
      const { interval = null, rank_range: range = null } = uncertainty.get(row.team) ?? {};
      // The bootstrap knows no tie-breaks, so the rank that they gave may lie outside its range.
      if (range === null || row.rank === null) return { ...row, interval, rank_range: null };
      return { ...row, interval, rank_range: [Math.min(range[0], row.rank), Math.max(range[1], row.rank)] };
    });
    return [{ ...track, rows, breakdowns: breakdownsOf(sheet, track) }];
  });
  return { ...ranking, tracks };
}
