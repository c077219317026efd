import { Folder, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { perform } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { openPlace, startApi } from '../../app/session/competitions.ts';
import { IconButton } from '../../components/controls/button.tsx';
import { Card } from '../../components/layout/page.tsx';
import { Badge } from '../../components/text/badge.tsx';
import { formatTime } from '../../components/text/format.ts';

export function RecentCompetitions(): ReactNode {
  const { data = [] } = useResource(startApi.recent, {});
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
