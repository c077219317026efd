import { useEffect, useEffectEvent, useState } from 'react';
import { create } from 'zustand';
import type { Problem } from '../../../src-main/lib/index.ts';
import { call, problemOf, type Answer, type BodyOf } from './client.ts';

const useChanges = create(() => ({ revision: 0 }));

/** Makes every live resource on the screen fetch itself again. */
export function refetchAll(): void {
  useChanges.setState(({ revision }) => ({ revision: revision + 1 }));
}

export interface Resource<Data> {
  /** Undefined until the first answer. It stays in place while a newer one is fetched. */
  data: Data | undefined;
  problem: Problem | null;
  /** There is no answer yet for the present key. */
  loading: boolean;
  reload: () => void;
}

interface ResourceOptions {
  /** False for what never changes, or is costly to ask for. */
  live?: boolean;
  /** Shows the last key's data until the new key's arrives, as a list under a changing filter should. */
  keepPrevious?: boolean;
}

/** Fetches when `key` changes and when the competition does, one request at a time. A null key fetches nothing. */
export function useResource<Reply extends Answer>(
  key: readonly unknown[] | null,
  request: () => Promise<Reply>,
  { live = true, keepPrevious = false }: ResourceOptions = {},
): Resource<BodyOf<Reply>> {
  const id = key === null ? null : JSON.stringify(key);
  const [last, setLast] = useState<{ id: string; data?: BodyOf<Reply>; problem: Problem | null } | null>(null);
  const [reloads, setReloads] = useState(0);
  const send = useEffectEvent(() => call(request()));

  useEffect(() => {
    if (id === null) return;
    let wanted = true;
    let busy = false;
    let outdated = false;
    const fetchLatest = async (): Promise<void> => {
      outdated = true;
      if (busy) return;
      busy = true;
      while (outdated && wanted) {
        outdated = false;
        const answer = await send().then(
          (data) => ({ id, data, problem: null }),
          (error: unknown) => ({ id, problem: problemOf(error) }),
        );
        if (wanted) setLast(answer);
      }
      busy = false;
    };
    void fetchLatest();
    const unsubscribe = live ? useChanges.subscribe(() => void fetchLatest()) : null;
    return () => {
      wanted = false;
      unsubscribe?.();
    };
  }, [id, live, reloads]);

  const current = last?.id === id ? last : null;
  return {
    data: (keepPrevious && id !== null ? last : current)?.data,
    problem: current?.problem ?? null,
    loading: id !== null && current === null,
    reload: () => {
      setLast(null);
      setReloads((count) => count + 1);
    },
  };
}
