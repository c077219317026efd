import type { ReactNode } from 'react';
import { useResource } from '../../app/api/resource.ts';
import { setParams } from '../../app/navigation/router.ts';
import { formatTime } from '../../components/text/format.ts';
import { attemptsApi } from './api.ts';
import { Statuses } from './result-status.tsx';
import { statusesOf } from './verdict-words.ts';

interface HistoryProps {
  pair: { team: string; case: string };
  shown: number | undefined;
}

export function History({ pair, shown }: HistoryProps): ReactNode {
  const attempts = useResource(attemptsApi.history, { query: pair }).data ?? [];
  if (attempts.every(({ id }) => id === shown)) return null;
  return (
    <>
      <h2>Attempts</h2>
      <div role="group" aria-label="Attempts">
        {attempts.map(({ id, purpose, finishedAt, counts, verdict }, index) => (
          <button
            key={id}
            type="button"
            className="run-choice row"
            aria-current={id === shown}
            title={formatTime(finishedAt)}
            onClick={() => setParams({ attempt: id })}
          >
            <Statuses statuses={statusesOf({ verdict, void: false })} brief />
            <span className="truncate spacer">Attempt {attempts.length - index}</span>
            <span className="muted">{counts ? 'counts' : purpose === 'official' ? 'replaced' : purpose}</span>
          </button>
        ))}
      </div>
    </>
  );
}
