import { useState, type ReactNode } from 'react';
import type { TieRound } from '../../../src-main/scoring/index.ts';
import { useResource } from '../../app/api/resource.ts';
import { href, setParams, useParams } from '../../app/navigation/router.ts';
import { Button } from '../../components/controls/button.tsx';
import { Dialog } from '../../components/dialogs/dialog.tsx';
import { Loaded } from '../../components/layout/states.tsx';
import { formatScore } from '../../components/ranking/standing.tsx';
import { PlainTable } from '../../components/tables/plain-table.tsx';
import type { Column } from '../../components/tables/table.tsx';
import { plural } from '../../components/text/format.ts';
import { api, type TrackProps } from './api.ts';
import { describeRound, formatFigure } from './tie-words.ts';

/** Stands for the row of totals. No case has an empty id. */
const TOTAL = '';
const FIRST_CASES_SHOWN = 100;

function Figures({ round: { criterion, figures }, track }: { round: TieRound } & Pick<TrackProps, 'track'>): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (figures.every(({ cases }) => cases.every(({ value }) => value === null))) return null;
  const ids = [...new Set(figures.flatMap(({ cases }) => cases.map((each) => each.case)))];
  const shown = showsAll ? ids : ids.slice(0, FIRST_CASES_SHOWN);
  const total = <strong>{criterion === 'memory' ? 'Highest, rounded' : 'Total, rounded'}</strong>;
  const columns = figures.map(({ team, value, cases }): Column<string> => {
    const values = new Map(cases.map((each) => [each.case, each.value && Number(each.value.toPrecision(6))]));
    return {
      title: `Team ${team}`,
      header: track.rows.find((row) => row.team === team)?.name ?? team,
      align: 'right',
      cell: (id) =>
        id === TOTAL ? (
          <strong>{formatFigure(criterion, value)}</strong>
        ) : (
          <a href={href('run', { team, case: id })}>
            {values.has(id) ? formatFigure(criterion, values.get(id) ?? null) : 'Not counted'}
          </a>
        ),
    };
  });
  return (
    <div className="tie-figures breakdowns">
      <PlainTable
        label={`Figures for ${criterion}`}
        columns={[{ title: 'Case', cell: (id) => (id === TOTAL ? total : id) }, ...columns]}
        rows={[TOTAL, ...shown]}
        rowKey={(id) => id}
      />
      {shown.length < ids.length && (
        <Button variant="ghost" onClick={() => setShowsAll(true)}>
          Show all {plural(ids.length, 'case')}
        </Button>
      )}
    </div>
  );
}

/** Open while the address names a tied team, so that Back returns here from a result. */
export function TieDialog({ track, set }: TrackProps): ReactNode {
  const { tie: team } = useParams();
  const row = track.rows.find((each) => each.team === team);
  const rounds = useResource(
    api.tie,
    row?.tie ? { query: { track: track.id, team: row.team, ...(set && { set }) } } : null,
  );
  if (!row?.tie) return null;
  const teams = `${plural(row.tie.teams, 'team')} scored ${formatScore(track.scoring, row.score)}.`;
  const rule =
    track.tie_break.length === 0
      ? 'This track has no tie-breaks, so they share a rank.'
      : 'Each tie-break compares the teams that are still tied, and less is better.';
  return (
    <Dialog
      wide
      title={`Why ${row.name ?? row.team} ${row.tie.shared ? 'shares' : 'has'} rank ${String(row.rank)}`}
      description={`${teams} ${rule}`}
      onClose={() => setParams({ tie: null })}
    >
      <Loaded resource={rounds}>
        {(all) =>
          all.map((round, at) => (
            <section key={at} className="stack tie-round">
              <h3>{describeRound(round, row.team)}</h3>
              <Figures round={round} track={track} />
            </section>
          ))
        }
      </Loaded>
    </Dialog>
  );
}
