import { useEffect, useEffectEvent, useState } from 'react';
import { call, problemOf } from '../../app/api/client.ts';
import { toastProblem } from '../../components/dialogs/toast.tsx';
import { logApi } from './api.ts';

const TYPING_MILLISECONDS = 150;
// A search pauses this many hits ahead of the reader, so that a common word in a huge log costs little.
const HITS_AHEAD = 5000;

interface Found {
  query: string;
  rows: number[];
  /** The row that the search goes on from; null once it has seen the whole log. */
  next: number | null;
  index: number;
}

export interface LogSearch extends Found {
  setQuery: (query: string) => void;
  step: (by: 1 | -1) => void;
}

export function useLogSearch(log: string, onHit: (row: number) => void): LogSearch {
  const [found, setFound] = useState<Found>({ query: '', rows: [], next: null, index: 0 });
  const { query, rows, next, index } = found;
  const from = rows.length - index < HITS_AHEAD ? next : null;
  const showFirst = useEffectEvent((row: number | undefined) => rows.length === 0 && row !== undefined && onHit(row));

  useEffect(() => {
    if (from === null) return;
    let wanted = true;
    const search = async (): Promise<void> => {
      const more = await call(logApi.search.$get({ param: { log }, query: { query, from: String(from) } }));
      if (!wanted) return;
      showFirst(more.rows[0]);
      setFound((before) => ({ ...before, rows: [...before.rows, ...more.rows], next: more.next }));
    };
    const start = (): void => void search().catch((error: unknown) => toastProblem(problemOf(error)));
    const timer = setTimeout(start, from === 0 ? TYPING_MILLISECONDS : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [log, query, from]);

  return {
    ...found,
    setQuery: (typed) => setFound({ query: typed, rows: [], next: typed === '' ? null : 0, index: 0 }),
    step(by) {
      const target = next === null ? (index + by + rows.length) % rows.length : index + by;
      const row = rows[target];
      if (row === undefined) return;
      setFound((before) => ({ ...before, index: target }));
      onHit(row);
    },
  };
}
