import { CircleSlash, Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DryRunView } from '../../../src-main/api/index.ts';
import { setParams, useParams } from '../../app/navigation/router.ts';
import { Panes } from '../../components/layout/panes.tsx';
import { Empty, Notice, ProblemText } from '../../components/layout/states.tsx';
import { Table, type Column } from '../../components/tables/table.tsx';
import { StatusGlyph, type Status } from '../../components/text/badge.tsx';
import { Name } from '../../components/text/name.tsx';
import { nameShortener } from '../../components/text/short-names.ts';
import { AttemptEvidence } from '../run/attempt-evidence.tsx';
import { LiveAttempt } from '../run/live-attempt.tsx';

type Row = DryRunView['rows'][number];

const MOST_WARNINGS = 5;
const MOST_NAME_LETTERS = 22;

function statusesOf({ verdict, isVoid, activity }: Row): Status[] {
  if (verdict === null) return [isVoid ? 'void' : activity ? 'running' : 'pending'];
  // Without the private tests, a patch that passes the public ones has no label.
  return verdict.outcome === 'judged' ? verdict.patches.map(({ label }) => label ?? 'passed') : [verdict.outcome];
}

function columnsFor(rows: readonly Row[]): Column<Row>[] {
  const shorten = nameShortener(
    rows.map((row) => row.case),
    MOST_NAME_LETTERS,
  );
  const cell = (row: Row): ReactNode => (
    <span className="row">
      <span className="truncate spacer" title={row.case}>
        <Name letters={14}>{shorten(row.case)}</Name>
      </span>
      {statusesOf(row).map((status, at) => (
        <StatusGlyph key={at} status={status} />
      ))}
    </span>
  );
  return [{ title: 'Case', cell }];
}

function Evidence({ row: { verdict, isVoid, activity } }: { row: Row }): ReactNode {
  if (verdict !== null) return <AttemptEvidence attempt={verdict.attempt} blind />;
  if (activity?.kind === 'attempt') return <LiveAttempt activity={activity} />;
  return isVoid ? (
    <Empty icon={CircleSlash} title="This case is void">
      It passes everything as it stands, so nobody is judged on it.
    </Empty>
  ) : (
    <Empty icon={Clock} title={activity ? 'The case is being prepared' : 'Waiting for its turn'}>
      {activity?.detail || 'Its stages appear here as they run.'}
    </Empty>
  );
}

export function Outcomes({ run: { rows, warnings, problem } }: { run: DryRunView }): ReactNode {
  const { case: asked } = useParams();
  const row = rows.find((each) => each.case === asked) ?? rows[0];
  return (
    <>
      {(problem !== null || warnings.length > 0) && (
        <div className="padded">
          <Notice tone={problem ? 'bad' : 'warn'}>
            {problem && <ProblemText problem={problem} />} {warnings.slice(0, MOST_WARNINGS).join(' ')}
            {warnings.length > MOST_WARNINGS && ` And ${warnings.length - MOST_WARNINGS} more.`}
          </Notice>
        </div>
      )}
      <Panes id="dry-run" sizes={[19, 81]}>
        <Table
          label="Cases tried"
          header={false}
          columns={columnsFor(rows)}
          rows={rows}
          rowKey={(each) => each.case}
          selected={row?.case}
          onSelect={(each) => setParams({ case: each.case })}
        />
        {row && <Evidence row={row} />}
      </Panes>
    </>
  );
}
