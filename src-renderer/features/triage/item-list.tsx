import type { ReactNode } from 'react';
import type { Item, ItemState } from '../../../src-main/workflows/triage/index.ts';
import { useResource, type Resource } from '../../app/api/resource.ts';
import { setParams, useParams } from '../../app/navigation/router.ts';
import { useBlind } from '../../app/session/blind.ts';
import { Segmented } from '../../components/controls/fields.tsx';
import { FilterBar } from '../../components/controls/filter-bar.tsx';
import { Toolbar } from '../../components/layout/page.tsx';
import { Table, type Column } from '../../components/tables/table.tsx';
import { formatCount } from '../../components/text/format.ts';
import { Name } from '../../components/text/name.tsx';
import { api, type Inbox } from './api.ts';
import { badgeOf, placeOf, StakeBadge } from './badges.tsx';

const VIEWS: { id: string; title: string; states: ItemState[] }[] = [
  { id: 'open', title: 'Open', states: ['open', 'deferred'] },
  { id: 'decided', title: 'Decided', states: ['cleared', 'upheld', 'accepted', 'dismissed'] },
  { id: 'shared', title: 'Shared fixes', states: ['info'] },
];

export interface InboxListing {
  view: string;
  /** In this view, before the filter. */
  total: number;
  shown: Item[];
  /** The shared fixes, while they are asked for and have not come. */
  awaited: Resource<Inbox> | null;
}

export function useListing(inbox: Inbox): InboxListing {
  const { view: wanted, item: linked, q = '', track } = useParams();
  const query = { blind: String(useBlind()), part: 'shared-fixes' as const };
  const isLinkedElsewhere =
    wanted === undefined && linked !== undefined && !inbox.items.some(({ id }) => id === linked);
  const needsShared = inbox.sharedFixes > 0 && (wanted === 'shared' || isLinkedElsewhere);
  const shared = useResource(api.inbox, needsShared ? { query } : null);
  const items = [...inbox.items, ...(shared.data?.items ?? [])];
  const linkedState = items.find(({ id }) => id === linked)?.state ?? 'open';
  const { id: view = 'open', states = [] } =
    VIEWS.find(({ id }) => id === wanted) ?? VIEWS.find((each) => each.states.includes(linkedState)) ?? {};
  const inView = items.filter(({ state }) => states.includes(state));
  const words = q.toLowerCase().split(/\s+/);
  const shown = inView.filter((item) => {
    const text = [item.id, item.rule, item.title, badgeOf(item).word, item.case, item.message, ...item.teams]
      .join('\n')
      .toLowerCase();
    return (track === undefined || item.track === track) && words.every((word) => text.includes(word));
  });
  return { view, total: inView.length, shown, awaited: needsShared && shared.data === undefined ? shared : null };
}

function Row({ item }: { item: Item }): ReactNode {
  const { tone, icon: Icon, word } = badgeOf(item);
  return (
    <div className="triage-row">
      <Icon className="toned" data-tone={tone} />
      <strong className="truncate">{item.title}</strong>
      <StakeBadge item={item} />
      <span className="muted truncate">
        <Name letters={48}>{`${item.kind === 'fault' ? item.rule : word} · ${placeOf(item)}`}</Name>
      </span>
    </div>
  );
}

const COLUMNS: Column<Item>[] = [{ title: 'Item', cell: (item) => <Row item={item} /> }];

interface ItemListProps {
  inbox: Inbox;
  listing: InboxListing;
  selected: Item | undefined;
}

export function ItemList({ inbox, listing: { view, total, shown, awaited }, selected }: ItemListProps): ReactNode {
  const { q = '' } = useParams();
  const options = VIEWS.map(({ id, title, states }) => ({
    value: id,
    label: `${title} ${formatCount(id === 'shared' ? inbox.sharedFixes : inbox.items.filter(({ state }) => states.includes(state)).length)}`,
  }));
  return (
    <div className="fill triage-list">
      <Toolbar>
        <Segmented
          label="Which items"
          value={view}
          options={options}
          onChange={(id) => setParams({ view: id, item: null })}
        />
      </Toolbar>
      <FilterBar
        noun="item"
        text={q}
        onText={(text) => setParams({ q: text })}
        shown={shown.length}
        total={total}
        onClear={() => setParams({ q: null, track: null })}
      />
      <Table
        label="Inbox"
        header={false}
        rowPixels={48}
        columns={COLUMNS}
        rows={shown}
        rowKey={({ id }) => id}
        selected={selected?.id}
        onSelect={({ id }) => setParams({ item: id })}
        empty={
          !awaited && <p className="padded muted">{total > 0 ? 'The filter hides every item.' : 'Nothing here.'}</p>
        }
      />
    </div>
  );
}
