import { BadgeCheck, Inbox as InboxIcon } from 'lucide-react';
import { useEffect, useMemo, type ReactNode } from 'react';
import { nameMask } from '../../../src-main/lib/browser.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { href, setParams, useParams } from '../../app/navigation/router.ts';
import { Card } from '../../components/layout/page.tsx';
import { Panes } from '../../components/layout/panes.tsx';
import { Empty, Loaded } from '../../components/layout/states.tsx';
import { CaveatList } from '../../components/ranking/caveat-list.tsx';
import { plural } from '../../components/text/format.ts';
import { MaskContext, UNMASKED } from '../../viewers/mask.ts';
import type { Inbox } from './api.ts';
import { ItemDetail } from './item-detail.tsx';
import { ItemList, useListing, type InboxListing } from './item-list.tsx';
import { OpenDialog } from './actions/open-dialog.tsx';
import { StagedNotice } from './staged-reruns.tsx';
import { ask, useTriage } from './store.ts';

function NothingSelected({
  inbox: { judged, provisional, caveats },
  listing,
}: {
  inbox: Inbox;
  listing: InboxListing;
}): ReactNode {
  if (listing.awaited) return <Loaded resource={listing.awaited}>{() => null}</Loaded>;
  if (!judged)
    return (
      <Empty title="Nothing is judged yet">
        Run the competition. Findings, faults and weak cases then arrive here.
      </Empty>
    );
  if (listing.total > 0)
    return <Empty title="No item matches">Clear the filter to see the {plural(listing.total, 'item')}.</Empty>;
  if (listing.view === 'decided')
    return <Empty title="Nothing is decided yet">Items come here once they are cleared, upheld or accepted.</Empty>;
  if (listing.view === 'shared')
    return <Empty title="No fix is shared">A fix that several teams have is listed here, with how common it is.</Empty>;
  return (
    <Empty
      icon={provisional ? InboxIcon : BadgeCheck}
      title="The inbox is clear"
      action={
        provisional ? (
          <div className="triage-caveats">
            <Card title="Still to settle" flush>
              <CaveatList caveats={caveats} showTracks />
            </Card>
          </div>
        ) : (
          <a href={href('ranking')}>See the ranking</a>
        )
      }
    >
      {provisional ? 'The ranking is still provisional, for other reasons.' : 'The ranking is final.'}
    </Empty>
  );
}

export function Workbench({ inbox }: { inbox: Inbox }): ReactNode {
  const listing = useListing(inbox);
  const { item: wanted, view } = useParams();
  const selected = listing.awaited ? undefined : (listing.shown.find(({ id }) => id === wanted) ?? listing.shown[0]);
  // Kept in the address, so that an item which arrives above it does not take the selection.
  useEffect(() => {
    if (selected !== undefined && (selected.id !== wanted || view !== listing.view))
      setParams({ item: selected.id, view: listing.view });
  }, [selected, wanted, view, listing.view]);
  useEffect(() => () => ask(null), []);

  const names = inbox.hiddenNames.join('\0');
  const mask = useMemo(() => (names === '' ? UNMASKED : nameMask(names.split('\0'))), [names]);
  const { lastEntries } = useTriage();
  const undoable = selected?.entry && listing.view === 'decided' ? [selected.entry.id] : lastEntries;
  useCommands([
    {
      id: 'triage.undo',
      title: listing.view === 'decided' ? 'Undo this ruling…' : 'Undo the last decision…',
      keys: ['u'],
      enabled: undoable.length > 0,
      run: () => ask({ kind: 'undo', entries: undoable }),
    },
    {
      id: 'triage.void',
      title: 'Void a case for all teams…',
      keys: ['Shift+v'],
      enabled: inbox.cases.length > 0,
      run: () => ask({ kind: 'void' }),
    },
    {
      id: 'triage.disqualify',
      title: 'Disqualify an entry…',
      keys: ['Shift+d'],
      enabled: inbox.teams.length > 0,
      run: () => ask({ kind: 'disqualify' }),
    },
    {
      id: 'triage.rejudge',
      title: 'Rejudge…',
      keys: ['Shift+r'],
      enabled: inbox.judged,
      run: () => ask({ kind: 'rejudge' }),
    },
  ]);
  return (
    <MaskContext value={mask}>
      <StagedNotice staged={inbox.staged} running={inbox.running} />
      <Panes id="triage" sizes={[30, 70]}>
        <ItemList inbox={inbox} listing={listing} selected={selected} />
        {selected ? (
          <ItemDetail item={selected} items={inbox.items} shown={listing.shown} />
        ) : (
          <NothingSelected inbox={inbox} listing={listing} />
        )}
      </Panes>
      <OpenDialog inbox={inbox} selected={selected} shown={listing.shown} />
    </MaskContext>
  );
}
