import type { ReactNode } from 'react';
import type { HeadToHead as Duel } from '../../../src-main/scoring/index.ts';
import { useResource } from '../../app/api/resource.ts';
import { href, setParams, useParams } from '../../app/navigation/router.ts';
import { Select } from '../../components/controls/fields.tsx';
import { Toolbar } from '../../components/layout/page.tsx';
import { Loaded } from '../../components/layout/states.tsx';
import { PlainTable } from '../../components/tables/plain-table.tsx';
import type { Column } from '../../components/tables/table.tsx';
import { StatusBadge } from '../../components/text/badge.tsx';
import { formatPoints, plural } from '../../components/text/format.ts';
import { nameShortener } from '../../components/text/short-names.ts';
import { api, type TrackProps } from './api.ts';

const MOST_NAME_LETTERS = 24;

function Differences({ duel, nameOf }: { duel: Duel; nameOf: (team: string) => string }): ReactNode {
  const differing = duel.cases.filter(({ winner }) => winner !== null);
  if (differing.length === 0) return <p className="card-body muted">No case sets them apart.</p>;
  const shorten = nameShortener([duel.a, duel.b].map(nameOf), MOST_NAME_LETTERS);
  const nameOn = (side: 'a' | 'b'): ReactNode => <span title={nameOf(duel[side])}>{shorten(nameOf(duel[side]))}</span>;
  const sideColumn = (side: 'a' | 'b'): Column<Duel['cases'][number]> => ({
    title: side,
    header: nameOn(side),
    cell: (row) => (
      <a className="quiet-link" href={href('run', { team: duel[side], case: row.case })}>
        {row[side].outcome === 'judged' ? (
          `${formatPoints(row[side].points)} ${Math.abs(row[side].points ?? 0) === 1 ? 'point' : 'points'}`
        ) : (
          <StatusBadge status={row[side].outcome} />
        )}
      </a>
    ),
  });
  const columns: Column<Duel['cases'][number]>[] = [
    { title: 'Case', cell: (row) => row.case },
    sideColumn('a'),
    sideColumn('b'),
    { title: 'Ahead', cell: ({ winner }) => winner && nameOn(winner) },
  ];
  return (
    <>
      <PlainTable label="Cases that set them apart" columns={columns} rows={differing} rowKey={(row) => row.case} />
      <p className="footnote">
        Two equal teams would split these cases at least this unevenly with probability {duel.p_value.toPrecision(2)} (a
        two-sided sign test).
      </p>
    </>
  );
}

export function HeadToHead({ track, set }: TrackProps): ReactNode {
  const params = useParams();
  const teams = track.rows.map(({ team }) => team);
  const a = teams.find((team) => team === params.a) ?? teams[0] ?? '';
  const rivals = teams.filter((team) => team !== a);
  const b = rivals.find((team) => team === params.b) ?? rivals[0];
  const query = { track: track.id, a, b: b ?? '', ...(set && { set }) };
  const duel = useResource(api.duel, b === undefined ? null : { query });
  if (b === undefined) return <p className="card-body muted">This needs a second team on the track.</p>;
  const nameOf = (id: string): string => track.rows.find(({ team }) => team === id)?.name ?? id;
  const options = (ids: string[]): { value: string; label: string }[] =>
    ids.map((id) => ({ value: id, label: nameOf(id) }));
  return (
    <>
      <Toolbar>
        <Select
          aria-label="First team"
          value={a}
          options={options(teams)}
          onChange={(team) => setParams({ a: team })}
        />
        <span className="muted">against</span>
        <Select
          aria-label="Second team"
          value={b}
          options={options(rivals)}
          onChange={(team) => setParams({ b: team })}
        />
        <span className="spacer" />
        {duel.data &&
          [
            plural(duel.data.a_wins, 'win'),
            plural(duel.data.draws, 'draw'),
            plural(duel.data.b_wins, 'loss', 'losses'),
          ].join(' · ')}
      </Toolbar>
      <Loaded resource={duel}>{(data) => <Differences duel={data} nameOf={nameOf} />}</Loaded>
    </>
  );
}
