import type { ReactNode } from 'react';
import type { CaseSet } from '../../../src-main/model/index.ts';
import type { ReportRow, TrackReport } from '../../../src-main/scoring/index.ts';
import { href } from '../../app/navigation/router.ts';
import { Card } from '../../components/layout/page.tsx';
import { formatScore, statusCounts, statusesOf } from '../../components/ranking/standing.tsx';
import { PlainTable } from '../../components/tables/plain-table.tsx';
import type { Column } from '../../components/tables/table.tsx';
import { STATUS_BADGES } from '../../components/text/badge.tsx';
import { formatCount, MISSING } from '../../components/text/format.ts';
import { TEAM_COLUMN } from './standings.tsx';

type Line = ReportRow & { track: TrackReport };

/** Every sub-track of a group in one table. The group has no score of its own. */
export function SubTracks({ group, tracks, set }: { group: string; tracks: TrackReport[]; set?: CaseSet }): ReactNode {
  const lines = tracks.flatMap((track) => track.rows.map((row): Line => ({ ...row, track })));
  if (lines.length === 0) return null;
  const link = ({ track, team }: Line, figure: string, status?: string): ReactNode => (
    <a className="quiet-link" href={href('results', { view: 'list', track: track.id, team, set, status })}>
      {figure}
    </a>
  );
  const counts = [...new Set(tracks.flatMap((track) => statusesOf(track)))].map((status): Column<Line> => ({
    title: STATUS_BADGES[status].word,
    align: 'right',
    cell: (line) => {
      const count = statusCounts(line).get(status);
      if (!count) return <span className="muted">{count ?? MISSING}</span>;
      return link(line, formatCount(count), status);
    },
  }));
  const columns: Column<Line>[] = [
    {
      title: 'Sub-track',
      cell: ({ track, team }) =>
        track.rows[0]?.team === team && (
          <a href={href('ranking', { track: track.id, set })}>
            {track.name ?? track.id}
            {track.provisional && ' (provisional)'}
          </a>
        ),
    },
    TEAM_COLUMN,
    { title: 'Patches', align: 'right', cell: (line) => link(line, formatCount(line.repairs.patches)) },
    ...counts,
    { title: 'Score', align: 'right', cell: (line) => link(line, formatScore(line.track.scoring, line.score)) },
  ];
  return (
    <Card title={group} detail="All sub-tracks" flush>
      <PlainTable
        label="Sub-tracks"
        columns={columns}
        rows={lines}
        rowKey={({ track, team }) => `${track.id}/${team}`}
      />
    </Card>
  );
}
