import { CircleSlash, FlaskConical } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { TestRow } from '../../src-main/competition/index.ts';
import { Panes } from '../components/layout/panes.tsx';
import { Empty, Notice } from '../components/layout/states.tsx';
import { Table, type Column } from '../components/tables/table.tsx';
import { Badge, StatusBadge } from '../components/text/badge.tsx';
import { formatSeconds, humanize } from '../components/text/format.ts';
import { PlainText } from './plain-text.tsx';
import { StoredSource } from './source-viewer.tsx';
import { TestViewer } from './test-viewer.tsx';

const SET_ASIDE = {
  'reference-fails': 'Set aside for all teams, because the reference fails it.',
  unstable: 'Set aside for all teams, because the reference passes it only some of the time.',
};

function keyOf({ suite, kind, id }: TestRow): string {
  return `${suite} ${kind} ${id}`;
}

function statusOf({ setAside, kind, status }: TestRow): ReactNode {
  if (setAside === null) return kind === 'file' ? <span className="muted">File</span> : <StatusBadge status={status} />;
  return (
    <Badge tone="fault" icon={CircleSlash}>
      Set aside
    </Badge>
  );
}

function TestDetail({ test }: { test: TestRow }): ReactNode {
  const { id, kind, script, failure, setAside } = test;
  if (kind === 'file' && script !== null) return <StoredSource blob={script} path={id} />;
  const hasText = [test.input, script, test.actual, test.errors].some(Boolean);
  return (
    <>
      {setAside && <Notice tone="fault">{SET_ASIDE[setAside]}</Notice>}
      {failure && (
        <Notice tone="bad">
          <PlainText text={failure.message.slice(0, 400)} />
        </Notice>
      )}
      {hasText ? (
        <TestViewer {...test} />
      ) : (
        <Empty icon={FlaskConical} title="Nothing more was kept">
          Output is kept only for a test that fails. Choose another above.
        </Empty>
      )}
    </>
  );
}

interface TestBrowserProps {
  tests: TestRow[];
  resultTitle?: string;
  /** A toolbar for the chosen test. */
  actionsFor?: (test: TestRow) => ReactNode;
}

/** A list of tests over the chosen one. It opens on the first that failed. */
export function TestBrowser({ tests, resultTitle = 'Result', actionsFor }: TestBrowserProps): ReactNode {
  const [chosen, setChosen] = useState<string | null>(null);
  const test =
    tests.find((row) => keyOf(row) === chosen) ?? tests.find(({ status }) => status === 'failed') ?? tests[0];
  if (test === undefined) {
    return (
      <Empty icon={FlaskConical} title="No tests">
        Only the build and its artifacts decide here. Tests can be added in Cases.
      </Empty>
    );
  }
  const columns: Column<TestRow>[] = [
    {
      title: 'Test',
      cell: ({ id }) => (
        <span className="two-lines" title={id}>
          <PlainText text={id} />
        </span>
      ),
    },
    { title: 'Suite', width: 88, cell: ({ suite }) => <span className="muted">{humanize(suite)}</span> },
    { title: resultTitle, width: 104, cell: statusOf },
    { title: 'Time', width: 68, align: 'right', cell: ({ seconds }) => formatSeconds(seconds) },
  ];
  return (
    <Panes id="tests" orientation="vertical" sizes={[42, 58]}>
      <Table
        label="Tests"
        primary={false}
        columns={columns}
        rows={tests}
        rowKey={keyOf}
        selected={keyOf(test)}
        onSelect={(row) => setChosen(keyOf(row))}
      />
      <>
        {actionsFor?.(test)}
        <TestDetail key={keyOf(test)} test={test} />
      </>
    </Panes>
  );
}
