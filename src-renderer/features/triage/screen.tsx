import { BadgeCheck, CircleSlash, Clock, Inbox, RotateCw, UserX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useBlind } from '../../app/blind.ts';
import { useResource } from '../../app/resource.ts';
import type { Screen } from '../../app/screen.ts';
import { Badge } from '../../components/badge.tsx';
import { BlindSwitch } from '../../components/blind-switch.tsx';
import { Button } from '../../components/button.tsx';
import { formatCount } from '../../components/format.ts';
import { Page } from '../../components/page.tsx';
import { Loaded } from '../../components/states.tsx';
import { api } from './api.ts';
import { ask } from './store.ts';
import './triage.css';
import { Workbench } from './workbench.tsx';

function Triage(): ReactNode {
  const blind = useBlind();
  const inbox = useResource([blind], () => api.inbox.$get({ query: { blind: String(blind) } }));
  const { judged = false, provisional = true } = inbox.data ?? {};
  const standing = provisional ? (
    <Badge icon={Clock}>Ranking provisional</Badge>
  ) : (
    <Badge tone="good" icon={BadgeCheck}>
      Ranking final
    </Badge>
  );
  return (
    <Page
      title="Triage"
      detail={judged && standing}
      actions={
        <>
          <BlindSwitch />
          <Button icon={CircleSlash} disabled={!judged} onClick={() => ask({ kind: 'void' })}>
            Void a case…
          </Button>
          <Button icon={UserX} disabled={!judged} onClick={() => ask({ kind: 'disqualify' })}>
            Disqualify…
          </Button>
          <Button icon={RotateCw} disabled={!judged} onClick={() => ask({ kind: 'rejudge' })}>
            Rejudge…
          </Button>
        </>
      }
    >
      <Loaded resource={inbox}>{(data) => <Workbench inbox={data} />}</Loaded>
    </Page>
  );
}

function Count(): ReactNode {
  const { open = 0 } = useResource([], () => api.count.$get()).data ?? {};
  return (
    open > 0 && (
      <span className="count" title="Open findings and organizer faults">
        {formatCount(open)}
      </span>
    )
  );
}

export default {
  id: 'triage',
  title: 'Triage',
  icon: Inbox,
  component: Triage,
  sidebar: { group: 'Review', order: 10, key: 't', Count },
} satisfies Screen;
