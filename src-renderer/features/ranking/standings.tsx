import type { ReactNode } from 'react';
import type { ReportRow } from '../../../src-main/scoring/index.ts';
import { href, useParams, type Params } from '../../app/navigation/router.ts';
import { formatScore, statusCounts, statusesOf } from '../../components/ranking/standing.tsx';
import { PlainTable } from '../../components/tables/plain-table.tsx';
import type { Column } from '../../components/tables/table.tsx';
import { STATUS_BADGES } from '../../components/text/badge.tsx';
import { formatCount, MISSING } from '../../components/text/format.ts';
import type { TrackProps } from './api.ts';
import { describeTie } from './tie-words.ts';

export const TEAM_COLUMN: Column<ReportRow> = {
  title: 'Team',
  cell: ({ team, name, members }) => (
    <a className="quiet-link team-name" href={href('entries', { team })} title={[team, ...members].join(', ')}>
      {name ?? team}
    </a>
  ),
};

export function Standings({ track, set }: TrackProps): ReactNode {
  const params = useParams();
  const rowsBehind = (row: ReportRow, filter: Params = {}): string =>
    href('results', { view: 'list', track: track.id, team: row.team, set, ...filter });
  const counts = statusesOf(track).map((status): Column<ReportRow> => {
    const { word, tone, icon: Icon } = STATUS_BADGES[status];
    return {
      title: word,
      header: (
        <span className="count-heading" data-tone={tone}>
          <Icon className="toned" />
          {word}
        </span>
      ),
      align: 'right',
      cell: (row) => {
        const count = statusCounts(row).get(status) ?? 0;
        return count === 0 ? (
          <span className="muted">0</span>
        ) : (
          <a className="quiet-link" href={rowsBehind(row, { status })}>
            {formatCount(count)}
          </a>
        );
      },
    };
  });
  const columns: Column<ReportRow>[] = [
    {
      title: 'Rank',
      width: 52,
      cell: ({ rank }) => (
        <span className="rank" data-first={rank === 1}>
          {rank ?? MISSING}
        </span>
      ),
    },
    TEAM_COLUMN,
    {
      title: 'Score',
      align: 'right',
      cell: (row) => (
        <a className="quiet-link score" href={rowsBehind(row)} title={row.fraction ?? undefined}>
          {formatScore(track.scoring, row.score)}
        </a>
      ),
    },
    {
      title: 'Solved',
      align: 'right',
      cell: (row) => (
        <a className="quiet-link" href={rowsBehind(row, { status: 'solved' })}>
          {row.solved_cases} of {row.evaluated_cases}
        </a>
      ),
    },
    ...counts,
  ];
  if (track.rows.some(({ tie }) => tie !== null))
    columns.push({
      title: 'Tie',
      header: <span className="tie-note">Tie</span>,
      cell: ({ team, tie }) =>
        tie && (
          <a className="tie-note" href={href('ranking', { ...params, track: track.id, tie: team })}>
            {describeTie(tie)}
          </a>
        ),
    });
  return (
    <PlainTable label={`Ranking of ${track.id}`} columns={columns} rows={track.rows} rowKey={({ team }) => team} />
  );
}
