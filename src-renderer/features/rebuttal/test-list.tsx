import type { ReactNode } from 'react';
import type { BoardTest } from '../../../src-main/workflows/rebuttal/index.ts';
import { Empty } from '../../components/layout/states.tsx';
import { Table, type Column } from '../../components/tables/table.tsx';
import { selectTest } from './api.ts';
import { FlagBadge, StandingBadge } from './badges.tsx';

interface TestListProps {
  tests: BoardTest[];
  selected: string | null;
  marked: ReadonlySet<string>;
  onMark: (ids: string[], marked: boolean) => void;
}

function Standing({ status, ruling }: BoardTest): ReactNode {
  // An accepted test that is no longer valid holds up the ranking, so that is what to show.
  const decided = ruling?.decision.ruling;
  return (
    <StandingBadge
      standing={decided === undefined || (decided === 'accept' && status !== 'valid') ? status : decided}
    />
  );
}

export function TestList({ tests, selected, marked, onMark }: TestListProps): ReactNode {
  const box = (label: string, ids: string[]): ReactNode => (
    <input
      type="checkbox"
      className="rebuttal-mark"
      tabIndex={-1}
      aria-label={label}
      checked={ids.every((id) => marked.has(id))}
      onChange={(event) => onMark(ids, event.target.checked)}
    />
  );
  const columns: Column<BoardTest>[] = [
    {
      title: 'Marked',
      width: 30,
      header: box(
        'Mark all',
        tests.map(({ id }) => id),
      ),
      cell: ({ id }) => box(`Mark ${id}`, [id]),
    },
    {
      title: 'Test',
      cell: ({ id }) => (
        <span className="two-lines" title={id}>
          {id}
        </span>
      ),
    },
    { title: 'Status', width: 148, cell: Standing },
    {
      title: 'Kills',
      width: 46,
      align: 'right',
      cell: ({ status, kills }) => (status === 'valid' ? kills.length : ''),
    },
    { title: 'Flag', width: 150, cell: ({ flags: [flag] }) => flag && <FlagBadge flag={flag} /> },
  ];
  return (
    <Table
      label="Proposed tests"
      rows={tests}
      columns={columns}
      rowKey={({ id }) => id}
      selected={selected}
      onSelect={({ id }) => selectTest(id)}
      empty={<Empty title="No test matches">Clear the filters to see them all.</Empty>}
    />
  );
}
