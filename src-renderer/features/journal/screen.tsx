import { BookText, Download, GitMerge, Link2 } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { JournalRow, JournalView } from '../../../src-main/workflows/triage/index.ts';
import { perform } from '../../app/action.ts';
import { useBlind } from '../../app/blind.ts';
import { useCommands } from '../../app/commands.ts';
import { useResource } from '../../app/resource.ts';
import { href, setParams, useParams } from '../../app/router.ts';
import type { Screen } from '../../app/screen.ts';
import { download } from '../../app/transfer.ts';
import { Badge } from '../../components/badge.tsx';
import { BlindSwitch } from '../../components/blind-switch.tsx';
import { Button } from '../../components/button.tsx';
import { FilterBar } from '../../components/filter-bar.tsx';
import { formatTime, humanize, shortHash } from '../../components/format.ts';
import { Page } from '../../components/page.tsx';
import { Panes } from '../../components/panes.tsx';
import { Empty, Loaded, Notice } from '../../components/states.tsx';
import { Table, type Column } from '../../components/table.tsx';
import { api } from './api.ts';
import { EntryDetail } from './entry-detail.tsx';
import { MergeDialog } from './merge-dialog.tsx';
import './journal.css';

const COLUMNS: Column<JournalRow>[] = [
  { title: 'No.', width: 52, align: 'right', cell: ({ number }) => number },
  { title: 'When', width: 176, cell: ({ when }) => formatTime(when) },
  { title: 'Who', width: 110, cell: ({ who }) => who },
  {
    title: 'What',
    width: '3fr',
    cell: ({ what, state }) => <span className={state === 'stands' ? undefined : 'muted'}>{what}</span>,
  },
  { title: 'Why', width: '2fr', cell: ({ why }) => why },
  {
    title: 'State',
    width: 90,
    cell: ({ state }) => (state === 'stands' ? 'Stands' : <Badge>{humanize(state)}</Badge>),
  },
];

function Entries({ journal: { rows, brokenAt } }: { journal: JournalView }): ReactNode {
  const { q = '', entry } = useParams();
  const shown = rows
    .filter(({ id, who, what, why }) => [id, who, what, why].join('\n').toLowerCase().includes(q.toLowerCase()))
    .reverse();
  const selected = shown.find(({ id }) => id === entry) ?? shown[0];
  useEffect(() => {
    if (selected !== undefined && selected.id !== entry) setParams({ entry: selected.id });
  }, [selected, entry]);
  if (rows.length === 0) {
    return (
      <Empty icon={BookText} title="Nothing has been decided yet" action={<a href={href('triage')}>Go to Triage</a>}>
        Every decision is kept here, with who made it, when and why.
      </Empty>
    );
  }
  return (
    <>
      {brokenAt !== null && (
        <Notice tone="bad">
          The chain breaks at no. {brokenAt}: that entry was altered, or one before it was removed. Restore the database
          from a backup.
        </Notice>
      )}
      <FilterBar
        noun="entry"
        nouns="entries"
        text={q}
        onText={(text) => setParams({ q: text })}
        shown={shown.length}
        total={rows.length}
        onClear={() => setParams({ q: null })}
      />
      <Panes id="journal" orientation="vertical" sizes={[72, 28]}>
        <Table
          label="Journal"
          columns={COLUMNS}
          rows={shown}
          rowKey={({ id }) => id}
          selected={selected?.id}
          onSelect={({ id }) => setParams({ entry: id })}
        />
        {selected ? (
          <EntryDetail row={selected} />
        ) : (
          <Empty title="No entry matches">Clear the filter to see them all.</Empty>
        )}
      </Panes>
    </>
  );
}

function Journal(): ReactNode {
  const blind = useBlind();
  const journal = useResource([blind], () => api.list.$get({ query: { blind: String(blind) } }));
  const [merging, setMerging] = useState(false);
  const { head = null, brokenAt = null } = journal.data ?? {};
  const save = (): void => perform(() => download(api.export.$get()));
  useCommands([
    { id: 'journal.export', title: 'Export the journal', keys: ['e'], enabled: head !== null, run: save },
    { id: 'journal.merge', title: "Merge another organizer's journal…", keys: ['m'], run: () => setMerging(true) },
  ]);
  return (
    <Page
      title="Journal"
      detail={
        head !== null &&
        brokenAt === null && (
          <>
            <Badge tone="good" icon={Link2}>
              Chain whole
            </Badge>
            <code title={`The last link, which vouches for every entry: ${head}`}>{shortHash(head)}</code>
          </>
        )
      }
      actions={
        <>
          <BlindSwitch />
          <Button icon={Download} disabled={head === null} onClick={save}>
            Export
          </Button>
          <Button icon={GitMerge} onClick={() => setMerging(true)}>
            Merge…
          </Button>
        </>
      }
    >
      <Loaded resource={journal}>{(data) => <Entries journal={data} />}</Loaded>
      {merging && <MergeDialog onClose={() => setMerging(false)} />}
    </Page>
  );
}

export default {
  id: 'journal',
  title: 'Journal',
  icon: BookText,
  component: Journal,
  sidebar: { group: 'Review', order: 90, key: 'j' },
} satisfies Screen;
