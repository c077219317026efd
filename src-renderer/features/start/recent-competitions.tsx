import { Folder, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { perform } from '../../app/action.ts';
import { call } from '../../app/client.ts';
import { openPlace, startApi } from '../../app/competitions.ts';
import { useResource } from '../../app/resource.ts';
import { Badge } from '../../components/badge.tsx';
import { IconButton } from '../../components/button.tsx';
import { formatTime } from '../../components/format.ts';
import { Card } from '../../components/page.tsx';

export function RecentCompetitions(): ReactNode {
  const { data = [] } = useResource([], () => startApi.recent.$get());
  if (data.length === 0) return null;
  return (
    <Card title="Recent" flush>
      <ul className="item-list">
        {data.map(({ place, name, folder, openedAt, missing }) => (
          <li key={place} className="recent">
            <button
              type="button"
              className="row spacer"
              disabled={missing}
              onClick={() => perform(() => openPlace(place))}
            >
              <Folder className="muted" />
              <strong className="truncate">{name}</strong>
              <span className="muted truncate spacer" title={folder}>
                {folder}
              </span>
              {missing ? (
                <Badge tone="warn">Folder not found</Badge>
              ) : (
                <span className="muted">{formatTime(openedAt)}</span>
              )}
            </button>
            <IconButton
              icon={X}
              label={`Remove ${name} from this list`}
              onClick={() => perform(() => call(startApi.forget.$post({ json: { place } })))}
            />
          </li>
        ))}
      </ul>
    </Card>
  );
}
