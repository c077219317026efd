import type { ReactNode } from 'react';
import type { BoardTest } from '../../../src-main/workflows/rebuttal/index.ts';
import { Empty } from '../../components/layout/states.tsx';
import { Table, type Column } from '../../components/tables/table.tsx';
import { nameShortener } from '../../components/text/short-names.ts';
import { selectTest } from './api.ts';
import { FlagBadge, StandingBadge } from './badges.tsx';

const LONGEST_ID_SHOWN = 48;
const MOST_TEAM_LETTERS = 20;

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

/** A long id would lose its end, which is the test's own name. */
function TestName({ test: { id, case: caseId, name }, author }: { test: BoardTest; author: string }): ReactNode {
  if (id.length <= LONGEST_ID_SHOWN)
    return (
      <span className="two-lines" title={id}>
        {id}
      </span>
    );
  return (
    <div className="rebuttal-test" title={id}>
      <div className="truncate">{name}</div>
      <div className="truncate muted">{`${author}/${caseId}`}</div>
    </div>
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
  const shorten = nameShortener(
    tests.map(({ team }) => team),
    MOST_TEAM_LETTERS,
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
    { title: 'Test', cell: (test) => <TestName test={test} author={shorten(test.team)} /> },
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
