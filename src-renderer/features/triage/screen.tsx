import { BadgeCheck, CircleSlash, Clock, Inbox, RotateCw, UserX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useResource } from '../../app/api/resource.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { useBlind } from '../../app/session/blind.ts';
import { BlindSwitch } from '../../components/controls/blind-switch.tsx';
import { Button } from '../../components/controls/button.tsx';
import { Page } from '../../components/layout/page.tsx';
import { Loaded } from '../../components/layout/states.tsx';
import { Badge } from '../../components/text/badge.tsx';
import { formatCount } from '../../components/text/format.ts';
import { api } from './api.ts';
import { ask } from './store.ts';
import { Workbench } from './workbench.tsx';
import './triage.css';

function Triage(): ReactNode {
  const blind = useBlind();
  const inbox = useResource(api.inbox, { query: { blind: String(blind), part: 'decisions' } });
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
  const { open = 0 } = useResource(api.count, {}).data ?? {};
  return (
    open > 0 && (
      <span className="count" title="Open findings, organizer faults, weak cases and appeals">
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
