import { Check, CircleDashed, Copy, Play, RefreshCw, TriangleAlert, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Diagnosis } from '../../../src-main/sandbox/index.ts';
import { perform, useAction } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { startApi } from '../../app/session/competitions.ts';
import { Button } from '../../components/controls/button.tsx';
import { toast } from '../../components/dialogs/toast.tsx';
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
  untried: <Badge icon={CircleDashed}>Not tried</Badge>,
};

function copyReport(diagnoses: Diagnosis[]): void {
  const report = JSON.stringify(diagnoses, null, 2);
  perform(() => navigator.clipboard.writeText(report).then(() => toast('Copied. It holds no password or key.')));
}

/** A visit only asks the engine. Sandboxes start when the user asks for them. */
export function EngineHealth(): ReactNode {
  const health = useResource(startApi.health, {}, { live: false });
  const [proved, setProved] = useState<Diagnosis[] | null>(null);
  const prove = useAction(async () => setProved(await call(startApi.doctor.$post())));
  const askAgain = (): void => {
    setProved(null);
    health.reload();
  };
  const actions = (
    <>
      {proved === null ? (
        <Button variant="ghost" icon={Play} busy={prove.busy} onClick={() => prove.run()}>
          Try a sandbox
        </Button>
      ) : (
        <Button variant="ghost" icon={Copy} onClick={() => copyReport(proved)}>
          Copy for a bug report
        </Button>
      )}
      <Button variant="ghost" icon={RefreshCw} busy={health.loading} onClick={askAgain}>
        Check again
      </Button>
    </>
  );
  return (
    <Card title="Engine health" actions={actions} flush>
      <Loaded resource={health} label="Asking the engine…">
        {(diagnoses) => (
          <ul className="item-list">
            {(proved ?? diagnoses).map(({ status, title, detail, cure, tried }) => (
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
                {BADGES[tried === false ? 'untried' : status]}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}
