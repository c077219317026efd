import { Tags } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ReportRow } from '../../../src-main/scoring/index.ts';
import { href } from '../../app/navigation/router.ts';
import { Empty } from '../../components/layout/states.tsx';
import { formatScore } from '../../components/ranking/standing.tsx';
import { PlainTable } from '../../components/tables/plain-table.tsx';
import type { Column } from '../../components/tables/table.tsx';
import { formatBytes, formatCount, formatSeconds, formatUsd, MISSING, plural } from '../../components/text/format.ts';
import type { TrackProps } from './api.ts';
import { TEAM_COLUMN } from './standings.tsx';

const FIGURES: [title: string, read: (row: ReportRow) => number | null, format: (value: number | null) => string][] = [
  ['Patches', ({ repairs }) => repairs.patches, formatCount],
  ['Lines added', ({ repairs }) => repairs.lines_added, formatCount],
  ['Removed', ({ repairs }) => repairs.lines_removed, formatCount],
  ['Files', ({ repairs }) => repairs.files_changed, formatCount],
  ['Build time', ({ usage }) => usage.build_seconds, formatSeconds],
  ['Agent time', ({ usage }) => usage.agent_seconds, formatSeconds],
  ['Response', ({ usage }) => usage.response_seconds, formatSeconds],
  ['CPU', ({ usage }) => usage.cpu_seconds, formatSeconds],
  ['Memory', ({ usage }) => usage.peak_memory_bytes, formatBytes],
  ['GPU', ({ usage }) => usage.gpu_seconds, formatSeconds],
  ['Model calls', ({ usage }) => usage.model_calls, formatCount],
  ['Tokens', ({ usage }) => usage.tokens, formatCount],
  ['Cost', ({ usage }) => usage.cost_usd, formatUsd],
];

export function Effort({ track, set }: TrackProps): ReactNode {
  const measured = FIGURES.filter(([, read]) => track.rows.some((row) => read(row) !== null));
  const columns = measured.map(([title, read, format]): Column<ReportRow> => ({
    title,
    align: 'right',
    cell: (row) =>
      read(row) === null ? (
        MISSING
      ) : (
        <a className="quiet-link" href={href('results', { view: 'list', track: track.id, team: row.team, set })}>
          {format(read(row))}
        </a>
      ),
  }));
  const tieBreaks =
    track.tie_break.length === 0
      ? 'This track has no tie-breaks.'
      : `Ties are broken by ${track.tie_break.join(', then ')}. A tie-break may cover fewer cases than these totals do: choose a tie above to see them.`;
  return (
    <>
      <PlainTable
        label="Time and cost"
        columns={[TEAM_COLUMN, ...columns]}
        rows={track.rows}
        rowKey={({ team }) => team}
      />
      <p className="footnote">None of these is weighted into the score, and a dash was not measured. {tieBreaks}</p>
    </>
  );
}

export function Breakdowns({ track, set }: TrackProps): ReactNode {
  if (track.breakdowns.length === 0) {
    return (
      <Empty icon={Tags} title="There is nothing to group by">
        Give the cases an arch or tags in their case.yaml.
      </Empty>
    );
  }
  const columns = track.breakdowns.map(({ by, value, cases, rows }): Column<ReportRow> => {
    const scores = new Map(rows.map(({ team, score }) => [team, score]));
    const group = { view: 'list', track: track.id, set, [by === 'tag' ? 'tag' : 'arch']: value };
    return {
      title: `${by} ${value}`,
      header: (
        <a className="quiet-link" href={href('results', group)} title={`${by}, ${plural(cases, 'case')}`}>
          {value} <span className="count">{cases}</span>
        </a>
      ),
      align: 'right',
      cell: ({ team }) => (
        <a className="quiet-link" href={href('results', { ...group, team })}>
          {formatScore(track.scoring, scores.get(team) ?? null)}
        </a>
      ),
    };
  });
  return (
    <div className="breakdowns">
      <PlainTable
        label="Scores by architecture and tag"
        columns={[TEAM_COLUMN, ...columns]}
        rows={track.rows}
        rowKey={({ team }) => team}
      />
      <p className="footnote">
        The score on the cases of each architecture and tag. A heading says how many there are.
      </p>
    </div>
  );
}
