import { Check, RefreshCw, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useResource } from '../../app/api/resource.ts';
import { startApi } from '../../app/session/competitions.ts';
import { Button } from '../../components/controls/button.tsx';
import { Card } from '../../components/layout/page.tsx';
import { Loaded } from '../../components/layout/states.tsx';
import { Badge } from '../../components/text/badge.tsx';
import { Message } from '../../components/text/message.tsx';

const BADGES = {
  ok: (
    <Badge tone="good" icon={Check}>
      Ready
    </Badge>
  ),
  warning: (
    <Badge tone="warn" icon={TriangleAlert}>
      Warning
    </Badge>
  ),
  problem: (
    <Badge tone="bad" icon={X}>
      Problem
    </Badge>
  ),
};

export function EngineHealth(): ReactNode {
  const health = useResource(startApi.health, {}, { live: false });
  const again = (
    <Button variant="ghost" icon={RefreshCw} busy={health.loading} onClick={health.reload}>
      Check again
    </Button>
  );
  return (
    <Card title="Engine health" actions={again} flush>
      <Loaded resource={health} label="Asking the engine…">
        {(diagnoses) => (
          <ul className="item-list">
            {diagnoses.map(({ status, title, detail, cure }) => (
              <li key={title} className="diagnosis">
                <strong>{title}</strong>
                <div className="spacer">
                  <p className="muted">{detail}</p>
                  {cure !== null && (
                    <p>
                      <Message text={cure} />
                    </p>
                  )}
                </div>
                {BADGES[status]}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}
