import { BookText, Download, GitMerge, Link2 } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { JournalRow, JournalView } from '../../../src-main/workflows/triage/index.ts';
import { perform } from '../../app/api/action.ts';
import { useResource } from '../../app/api/resource.ts';
import { download } from '../../app/api/transfer.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { href, setParams, useParams } from '../../app/navigation/router.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { useBlind } from '../../app/session/blind.ts';
import { BlindSwitch } from '../../components/controls/blind-switch.tsx';
import { Button } from '../../components/controls/button.tsx';
import { FilterBar } from '../../components/controls/filter-bar.tsx';
import { Page } from '../../components/layout/page.tsx';
import { Panes } from '../../components/layout/panes.tsx';
import { Empty, Loaded, Notice } from '../../components/layout/states.tsx';
import { Table, type Column } from '../../components/tables/table.tsx';
import { Badge } from '../../components/text/badge.tsx';
import { formatTime, humanize, shortHash } from '../../components/text/format.ts';
import { Name } from '../../components/text/name.tsx';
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
    width: '4fr',
    cell: ({ what, details, state }) => (
      <span className={state === 'stands' ? undefined : 'muted'}>
        <Name letters={60}>{details.length > 0 ? `${what}: ${details.join('; ')}` : what}</Name>
      </span>
    ),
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
    .filter(({ id, who, what, details, why }) =>
      [id, who, what, ...details, why].join('\n').toLowerCase().includes(q.toLowerCase()),
    )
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
  const journal = useResource(api.list, { query: { blind: String(blind) } });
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
