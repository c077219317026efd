import { Bot, FileDiff, FileX, SearchX, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EntryRow } from '../../../src-main/workflows/entries/index.ts';
import { useResource } from '../../app/api/resource.ts';
import { href, setParams, useParams } from '../../app/navigation/router.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { DropZone } from '../../components/controls/drop-zone.tsx';
import { useDrops } from '../../components/controls/use-drops.ts';
import { FilterBar } from '../../components/controls/filter-bar.tsx';
import { Page } from '../../components/layout/page.tsx';
import { Panes } from '../../components/layout/panes.tsx';
import { Empty, Loaded } from '../../components/layout/states.tsx';
import { Table, type Column } from '../../components/tables/table.tsx';
import { Badge } from '../../components/text/badge.tsx';
import { formatCount, MISSING, plural } from '../../components/text/format.ts';
import { Name } from '../../components/text/name.tsx';
import { AddEntry } from './add-entry.tsx';
import { entriesApi } from './api.ts';
import { EntryDetail } from './entry-detail.tsx';
import { RemovedEntries } from './removed.tsx';

function offerOf({ kind, patches }: EntryRow): ReactNode {
  if (kind === 'patches') return <Badge icon={FileDiff}>{plural(patches, 'patch', 'patches')}</Badge>;
  return kind === 'agent' ? (
    <Badge icon={Bot}>Agent</Badge>
  ) : (
    <Badge tone="poor" icon={FileX}>
      Broken
    </Badge>
  );
}

const TEAM: Column<EntryRow> = { title: 'Team', width: '2fr', cell: ({ team }) => <Name>{team}</Name> };
const OFFER: Column<EntryRow> = { title: 'Offers', width: 132, cell: offerOf };
const BRIEF_COLUMNS: Column<EntryRow>[] = [
  { ...TEAM, minPixels: 150 },
  { ...OFFER, isSpare: true },
];
const COLUMNS: Column<EntryRow>[] = [
  TEAM,
  {
    title: 'Name',
    width: '2fr',
    cell: ({ name }) => (
      <span className="muted">
        <Name letters={30}>{name ?? ''}</Name>
      </span>
    ),
  },
  { title: 'Tracks', cell: ({ tracks }) => tracks.join(', ') || MISSING },
  OFFER,
  {
    title: 'Solved',
    width: 116,
    align: 'right',
    cell: ({ team, solved, counted }) =>
      counted === 0 ? (
        MISSING
      ) : (
        <a href={href('entries', { team })}>{`${formatCount(solved)} of ${formatCount(counted)}`}</a>
      ),
  },
];

function Browser({ rows }: { rows: EntryRow[] }): ReactNode {
  const { team, text = '' } = useParams();
  const drops = useDrops();
  const shown = rows.filter((row) =>
    [row.team, row.name, ...row.tracks].join(' ').toLowerCase().includes(text.toLowerCase()),
  );
  const empty =
    rows.length === 0 ? (
      <Empty icon={Users} title="No entries yet">
        Drop a team's folder or zip below, or put it in entries/.
      </Empty>
    ) : (
      <Empty icon={SearchX} title="No entry matches">
        Change the filter, or clear it.
      </Empty>
    );
  const list = (
    <div className="fill">
      <Table
        label="Entries"
        columns={team === undefined ? COLUMNS : BRIEF_COLUMNS}
        rows={shown}
        rowKey={(row) => row.team}
        selected={team}
        onSelect={(row) => setParams({ team: row.team })}
        empty={empty}
      />
      <div className="padded">
        <DropZone
          label="Drop an entry"
          hint="A folder or a zip of patches, an agent, or one diff"
          pick="file-or-folder"
          onPlace={drops.add}
        />
      </div>
    </div>
  );
  return (
    <>
      <FilterBar
        noun="entry"
        nouns="entries"
        text={text}
        onText={(typed) => setParams({ text: typed })}
        shown={shown.length}
        total={rows.length}
        onClear={() => setParams({ text: null })}
      />
      {team === undefined ? (
        list
      ) : (
        <Panes id="entries" sizes={[31, 69]}>
          {list}
          <EntryDetail team={team} />
        </Panes>
      )}
      {drops.place && (
        <AddEntry key={drops.place.id} place={drops.place} teams={rows.map((row) => row.team)} onClose={drops.done} />
      )}
    </>
  );
}

function Entries(): ReactNode {
  const entries = useResource(entriesApi.list, {});
  return (
    <Page title="Entries" actions={<RemovedEntries />}>
      <Loaded resource={entries}>{(rows) => <Browser rows={rows} />}</Loaded>
    </Page>
  );
}

export default {
  id: 'entries',
  title: 'Entries',
  icon: Users,
  component: Entries,
  sidebar: { group: 'Prepare', order: 20, key: 'e' },
} satisfies Screen;
