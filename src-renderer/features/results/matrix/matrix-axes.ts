import type { Axis, MatrixPart } from '../../../../src-main/competition/index.ts';
import { call } from '../../../app/api/client.ts';
import { api, type Filter, type PairIds } from '../store.ts';

export type Axes = Pick<MatrixPart, 'cases' | 'teams'>;

export function itemAt<Item>({ from, items }: Axis<Item>, index: number): Item | undefined {
  return items[index - from];
}

/** Row and column; null unless both have been fetched. */
export function placeOf({ cases, teams }: Axes, pair: PairIds | null): [number, number] | null {
  const [y, x] = [cases.items.findIndex(({ id }) => id === pair?.case), teams.items.indexOf(pair?.team ?? '')];
  return y < 0 || x < 0 ? null : [cases.from + y, teams.from + x];
}

/** Where a key leads: nowhere at an edge, and to the first cell from no cell. Null if too little has been fetched to tell. */
export function stepFrom(axes: Axes, cursor: PairIds | null, down: number, across: number): PairIds | null {
  const { cases, teams } = axes;
  const place = placeOf(axes, cursor);
  if (place === null && cursor !== null && !isWhole(axes)) return null;
  const [y, x] = place === null ? [0, 0] : [place[0] + down, place[1] + across];
  if (y < 0 || x < 0 || y >= cases.count || x >= teams.count) return cursor;
  const [subject, team] = [itemAt(cases, y), itemAt(teams, x)];
  return subject === undefined || team === undefined ? null : { team, case: subject.id };
}

export function isWhole({ cases, teams }: Axes): boolean {
  return cases.items.length === cases.count && teams.items.length === teams.count;
}

/** Every name and no cell, for finding a cursor that is far from the view. */
export async function fetchWholeAxes(filter: Filter): Promise<Axes> {
  const query = { ...filter, top: '0', bottom: '0', left: '0', right: '0' };
  const { cases, teams } = await call(api.matrix.$get({ query }));
  return {
    cases: { from: 0, count: cases.length, items: cases },
    teams: { from: 0, count: teams.length, items: teams },
  };
}
