import { Check, Clock, Gavel, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type routes from '../../../src-main/api/routes/watch.ts';
import type { WatchEvent } from '../../../src-main/watch/index.ts';
import { useAction } from '../../app/api/action.ts';
import { call, client } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { offeringHostRunner } from '../../app/session/judging.ts';
import { Checkbox } from '../../components/controls/fields.tsx';
import { Card } from '../../components/layout/page.tsx';
import { PlainTable } from '../../components/tables/plain-table.tsx';
import type { Column } from '../../components/tables/table.tsx';
import { Badge } from '../../components/text/badge.tsx';
import { formatTime, humanize } from '../../components/text/format.ts';

const api = client<typeof routes>('watch');

// Another process announces neither its start nor its end.
const POLL_MS = 5000;

const BADGES = {
  taken: { tone: 'good', icon: Check },
  refused: { tone: 'bad', icon: X },
  waiting: { tone: 'neutral', icon: Clock },
  judged: { tone: 'neutral', icon: Gavel },
  trouble: { tone: 'fault', icon: TriangleAlert },
} as const;

const COLUMNS: Column<WatchEvent>[] = [
  { title: 'When', cell: ({ when }) => formatTime(when) },
  { title: 'Event', cell: ({ kind }) => <Badge {...BADGES[kind]}>{humanize(kind)}</Badge> },
  { title: 'What', cell: ({ text }) => text },
];

const DETAILS = {
  here: 'Watching while this competition is open',
  elsewhere: 'Another Patchcourt is watching',
  off: 'Not watched',
};

async function setWatching(isOn: boolean): Promise<void> {
  if (!isOn) return void (await call(api.stop.$post()));
  await offeringHostRunner((json) => call(api.start.$post({ json })));
}

export function InboxCard(): ReactNode {
  const { data } = useResource(api.index, {}, { pollMs: () => POLL_MS });
  const toggle = useAction(setWatching);
  if (data === undefined) return null;
  const { watching, events } = data;
  const control = (
    <Checkbox
      role="switch"
      label="Watch the inbox"
      value={watching !== 'off'}
      disabled={watching === 'elsewhere'}
      onChange={toggle.run}
    />
  );
  return (
    <Card title="Inbox" detail={DETAILS[watching]} actions={control}>
      <p className="muted">
        Takes in the versions, rebuttal tests and appeals that a team puts in <code>inbox/TEAM</code>, and judges each
        version on the public cases. Receipts, feedback and answers go to <code>outbox/TEAM</code>, and the leaderboard
        to <code>site</code>. Make a folder in the inbox for each team, and share it with that team alone.
      </p>
      {events.length > 0 && (
        <PlainTable label="Inbox events" columns={COLUMNS} rows={events} rowKey={({ when, text }) => when + text} />
      )}
    </Card>
  );
}
