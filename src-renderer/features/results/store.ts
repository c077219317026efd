import { createContext, use } from 'react';
import { create } from 'zustand';
import type routes from '../../../src-main/api/routes/results.ts';
import { perform } from '../../app/api/action.ts';
import { call, client } from '../../app/api/client.ts';
import { navigate, setParams, useParams, useRoute } from '../../app/navigation/router.ts';

export const api = client<typeof routes>('results');

export const FILTER_NAMES = ['text', 'track', 'team', 'case', 'arch', 'tag', 'set', 'status', 'audit'] as const;
export type Filter = Partial<Record<(typeof FILTER_NAMES)[number], string>>;

/** The track of a view that shows one at a time. Undefined in the other views, and if there is only one to show. */
export const ShownTrack = createContext<string | undefined>(undefined);

export function useFilter(): Filter {
  const asked = useParams();
  const params: Filter = { ...asked, track: use(ShownTrack) ?? asked.track };
  return Object.fromEntries(FILTER_NAMES.flatMap((name) => (params[name] === undefined ? [] : [[name, params[name]]])));
}

export interface PairIds {
  team: string;
  case: string;
}

/** Neither id can hold a slash, since each is a folder's name. */
export function keyOf(pair: PairIds): string {
  return `${pair.team}/${pair.case}`;
}

function pairOf(key: string | undefined): PairIds | null {
  const [team, caseId] = key?.split('/') ?? [];
  return team === undefined || caseId === undefined ? null : { team, case: caseId };
}

/** The result that the keyboard is on. It is in the address, so that Back returns to it. */
export function useCursor(): PairIds | null {
  return pairOf(useParams().at);
}

/** Reads the cursor outside a render, such as after an `await` during which it may have moved. */
export function cursorNow(): PairIds | null {
  return pairOf(useRoute.getState().params.at);
}

export function moveCursor(pair: PairIds): void {
  setParams({ at: keyOf(pair) });
}

/** Changes which results are shown. The cursor must not stay on one that is out of sight, where R would still run it. */
export function changeView(params: Parameters<typeof setParams>[0]): void {
  setParams({ ...params, at: null });
}

export function openResult(pair: PairIds): void {
  moveCursor(pair);
  navigate('run', { team: pair.team, case: pair.case });
}

/** The results that Run, Rerun and Cancel act on. */
export const useMarks = create(() => ({ marks: new Map<string, PairIds>() }));

export function clearMarks(): void {
  useMarks.setState({ marks: new Map() });
}

/** Marks them all, or unmarks them if they all were marked. */
export function toggleMarks(pairs: PairIds[]): void {
  const marks = new Map(useMarks.getState().marks);
  const allMarked = pairs.every((pair) => marks.has(keyOf(pair)));
  for (const pair of pairs) {
    if (allMarked) marks.delete(keyOf(pair));
    else marks.set(keyOf(pair), { team: pair.team, case: pair.case });
  }
  useMarks.setState({ marks });
}

/** Also reaches the rows that the page has not fetched. */
export function toggleMatching(filter: Filter): void {
  perform(async () => toggleMarks(await call(api.pairs.$get({ query: filter }))));
}

/** The stretch to fetch for what is in view: whole blocks, with one to spare on each side, so that it seldom changes. */
export function stretchAround(first: number, last: number, block: number): [number, number] {
  return [Math.max(0, Math.floor(first / block) - 1) * block, (Math.floor(last / block) + 2) * block];
}
