import { groupBy } from '../lib/index.ts';
import { LABELS } from '../model/index.ts';
import type { Ranking, TrackRanking } from '../scoring/index.ts';
import { capitalize, formatScore, MISSING, teamTitle, type TextTable } from './wording.ts';

export interface GroupTable extends TextTable {
  title: string;
}

function subTrackTitle({ id, name, provisional, unofficial }: TrackRanking): string {
  return `${name ?? id}${provisional ? ' (provisional)' : unofficial ? ' (unofficial)' : ''}`;
}

function tableOf(group: string, tracks: readonly TrackRanking[]): GroupTable {
  const labels = tracks.some(({ rows }) => rows.some((row) => row.labels !== null)) ? LABELS : [];
  const figures = ['Patches', ...labels.map(capitalize), 'Score'];
  return {
    title: `${group}: all sub-tracks`,
    columns: ['Sub-track', 'Team', ...figures].map((title) => ({ title, numeric: figures.includes(title) })),
    rows: tracks.flatMap((track) =>
      track.rows.map((row) => [
        subTrackTitle(track),
        teamTitle(row),
        `${row.repairs.patches}`,
        ...labels.map((label) => `${row.labels?.[label] ?? MISSING}`),
        formatScore(track, row.score),
      ]),
    ),
  };
}

/** For each group of tracks, APR-COMP's table of results: each sub-track's teams, their patches by label, and the score. */
export function groupTables({ tracks }: Pick<Ranking, 'tracks'>): GroupTable[] {
  return [...groupBy(tracks, ({ group }) => group)]
    .flatMap(([group, members]) => (group === undefined ? [] : tableOf(group, members)))
    .filter(({ rows }) => rows.length > 0);
}
