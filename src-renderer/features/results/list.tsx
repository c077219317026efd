import { useState, type ReactNode } from 'react';
import type { ResultRow } from '../../../src-main/competition/index.ts';
import type { Usage } from '../../../src-main/model/index.ts';
import { useResource } from '../../app/api/resource.ts';
import { href } from '../../app/navigation/router.ts';
import { Loaded } from '../../components/layout/states.tsx';
import { Table, type Column } from '../../components/tables/table.tsx';
import { formatBytes, formatPoints, formatSeconds } from '../../components/text/format.ts';
import { Message } from '../../components/text/message.tsx';
import { Name } from '../../components/text/name.tsx';
import { whyPatchFailed } from '../run/verdict-words.ts';
import { Filters, NoResults } from './filters.tsx';
import { ResultStatus } from './result-status.tsx';
import {
  api,
  keyOf,
  moveCursor,
  openResult,
  stretchAround,
  toggleMarks,
  toggleMatching,
  useCursor,
  useFilter,
  useMarks,
} from './store.ts';

const BLOCK_ROWS = 100;

function Mark({ row }: { row: ResultRow }): ReactNode {
  const marked = useMarks(({ marks }) => marks.has(keyOf(row)));
  return (
    <input
      type="checkbox"
      className="mark"
      tabIndex={-1}
      aria-label={`Select ${row.team} on ${row.case}`}
      checked={marked}
      onChange={() => toggleMarks([row])}
    />
  );
}

function reasonOf({ failure, patchFailure, labels }: ResultRow): string | undefined {
  return (failure ?? patchFailure)?.message ?? labels.map((label) => whyPatchFailed({ label, failure })).find(Boolean);
}

const COLUMNS: Column<ResultRow>[] = [
  {
    title: 'Case',
    width: '4fr',
    minPixels: 210,
    cell: (row) => (
      <a
        className="quiet-link"
        tabIndex={-1}
        href={href('run', { team: row.team, case: row.case })}
        onClick={() => moveCursor(row)}
      >
        <Name>{row.case}</Name>
      </a>
    ),
  },
  { title: 'Team', width: '3fr', minPixels: 156, cell: (row) => <Name>{row.team}</Name> },
  { title: 'Track', width: 80, isSpare: true, cell: (row) => <span className="muted">{row.track}</span> },
  { title: 'Status', width: 160, cell: (row) => <ResultStatus row={row} /> },
  {
    title: 'Reason',
    width: '3.5fr',
    minPixels: 120,
    cell: (row) => {
      const reason = reasonOf(row);
      return (
        <span className="muted" title={reason}>
          {reason !== undefined && <Message text={reason} />}
        </span>
      );
    },
  },
  { title: 'Points', width: 64, align: 'right', cell: (row) => formatPoints(row.disqualified ? null : row.points) },
  { title: 'Time', width: 96, align: 'right', cell: (row) => formatSeconds(row.seconds) },
];

const FIGURES = [
  ['Response', 'responseSeconds', formatSeconds],
  ['CPU', 'cpuSeconds', formatSeconds],
  ['Memory', 'peakMemoryBytes', formatBytes],
  ['GPU', 'gpuSeconds', formatSeconds],
] as const;

/** One team's rows have no need of its name, and show what its agent used instead. */
function columnsFor(usage: Record<string, Usage>): Column<ResultRow>[] {
  const measured = FIGURES.filter(([, key]) => Object.values(usage).some((each) => each[key] !== null));
  if (measured.length === 0) return COLUMNS;
  const figures = measured.map(([title, key, format]): Column<ResultRow> => ({
    title,
    width: 92,
    align: 'right',
    cell: ({ attempt }) => format(usage[String(attempt)]?.[key]),
  }));
  return [...COLUMNS.filter(({ title }) => title !== 'Team'), ...figures];
}

export function ResultList(): ReactNode {
  const filter = useFilter();
  const cursor = useCursor();
  const markCount = useMarks(({ marks }) => marks.size);
  const [[from, to], setStretch] = useState(stretchAround(0, 0, BLOCK_ROWS));
  const query = { ...filter, from: String(from), to: String(to) };
  const page = useResource(api.list, { query }, { keepPrevious: true });
  const markAll = (
    <input
      type="checkbox"
      className="mark"
      aria-label="Select all that are shown"
      checked={markCount > 0 && markCount === page.data?.shown}
      onChange={() => toggleMatching(filter)}
    />
  );
  return (
    <>
      <Filters shown={page.data?.shown} total={page.data?.total} checking={page.data?.checking} />
      <Loaded resource={page}>
        {({ rows, from: offset, usage, shown, total }) => (
          <Table
            label="Results"
            columns={[
              { title: 'Selected', header: markAll, width: 30, cell: (row) => <Mark row={row} /> },
              ...columnsFor(usage),
            ]}
            rows={{ length: shown, at: (index) => rows[index - offset] }}
            rowKey={keyOf}
            selected={cursor && keyOf(cursor)}
            onSelect={moveCursor}
            onOpen={openResult}
            onRange={(first, last) => setStretch(stretchAround(first, last, BLOCK_ROWS))}
            empty={<NoResults total={total} />}
          />
        )}
      </Loaded>
    </>
  );
}
