import { useState, type ReactNode } from 'react';
import type { PairRow } from '../../../src-main/competition/index.ts';
import { useResource } from '../../app/api/resource.ts';
import { href, navigate } from '../../app/navigation/router.ts';
import { Empty, Loaded } from '../../components/layout/states.tsx';
import { Table, type Column } from '../../components/tables/table.tsx';
import { formatPoints } from '../../components/text/format.ts';
import { Message } from '../../components/text/message.tsx';
import { Name } from '../../components/text/name.tsx';
import { attemptsApi } from './api.ts';
import { ResultStatus } from './result-status.tsx';
import { whyOf } from './verdict-words.ts';

interface ResultTableProps {
  /** Every team's result on a case, or every result of a team. */
  of: { case: string } | { team: string };
}

export function ResultTable({ of }: ResultTableProps): ReactNode {
  const results = useResource(attemptsApi.list, { query: of });
  const [selected, setSelected] = useState<string | null>(null);
  const by = 'case' in of ? 'team' : 'case';
  const columns: Column<PairRow>[] = [
    {
      title: by === 'team' ? 'Team' : 'Case',
      width: '2fr',
      cell: (row) => (
        <a href={href('run', { team: row.team, case: row.case })}>
          <Name>{row[by]}</Name>
        </a>
      ),
    },
    { title: 'Result', width: 140, cell: (row) => <ResultStatus row={row} /> },
    {
      title: 'Points',
      width: 60,
      align: 'right',
      cell: ({ verdict }) => formatPoints(verdict?.stale || verdict?.disqualified ? null : verdict?.points),
    },
    {
      title: 'Why',
      width: '2fr',
      cell: ({ verdict }) => {
        const why = verdict === null ? undefined : whyOf(verdict);
        return (
          <span className="muted" title={why}>
            {why && <Message text={why} />}
          </span>
        );
      },
    },
  ];
  return (
    <Loaded resource={results}>
      {(rows) => (
        <Table
          label="Results"
          primary={false}
          columns={columns}
          rows={rows}
          rowKey={(row) => row[by]}
          selected={selected}
          onSelect={(row) => setSelected(row[by])}
          onOpen={(row) => navigate('run', { team: row.team, case: row.case })}
          empty={<Empty title="Nothing to judge">A team is judged on the cases of the tracks that it enters.</Empty>}
        />
      )}
    </Loaded>
  );
}
