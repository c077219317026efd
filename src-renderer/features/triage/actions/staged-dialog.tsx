import { useState, type ReactNode } from 'react';
import type { RunVerdict, StagedResult } from '../../../../src-main/workflows/triage/index.ts';
import { Segmented } from '../../../components/controls/fields.tsx';
import { PlainTable } from '../../../components/tables/plain-table.tsx';
import type { Column } from '../../../components/tables/table.tsx';
import { Badge, StatusBadge, StatusGlyph } from '../../../components/text/badge.tsx';
import { plural } from '../../../components/text/format.ts';
import { ActDialog } from './act-dialogs.tsx';

const MOST_STAGED_SHOWN = 100;

function Verdict({ run: { outcome, labels } }: { run: RunVerdict }): ReactNode {
  if (labels.length < 2) return <StatusBadge status={labels[0] ?? outcome} />;
  return (
    <span className="triage-labels">
      {labels.map((label, at) => (
        <StatusGlyph key={at} status={label} />
      ))}
    </span>
  );
}

const COLUMNS: Column<StagedResult>[] = [
  { title: 'Team', cell: ({ team }) => team },
  { title: 'Case', cell: (result) => result.case },
  { title: 'Old', cell: ({ old }) => <Verdict run={old} /> },
  {
    title: 'Reruns',
    cell: ({ runs }) => (
      <div className="row wrap">
        {runs.map((run) => (
          <Verdict key={run.attempt} run={run} />
        ))}
      </div>
    ),
  },
  {
    title: 'Verdict',
    cell: ({ changed, chosen }) =>
      changed ? <Badge tone="warn">Changed</Badge> : chosen === null ? 'Interrupted' : 'Same',
  },
];

const RULINGS = [
  { value: 'apply', label: 'Apply the last rerun of each' },
  { value: 'discard', label: 'Keep the old verdicts' },
] as const;

export function StagedDialog({ results, onClose }: { results: StagedResult[]; onClose: () => void }): ReactNode {
  const [staged] = useState(results);
  const [ruling, setRuling] = useState<'apply' | 'discard'>('apply');
  return (
    <ActDialog
      act={{ kind: 'rejudge', ruling, attempts: staged.flatMap(({ runs }) => runs.map(({ attempt }) => attempt)) }}
      title="Staged reruns"
      description="Whichever you choose, a verdict that changed stays on record for review."
      action={ruling === 'apply' ? 'Apply' : 'Discard'}
      onClose={onClose}
    >
      <div className="triage-staged ranking-preview">
        <PlainTable
          label="Old against new verdicts"
          columns={COLUMNS}
          rows={staged.slice(0, MOST_STAGED_SHOWN)}
          rowKey={({ old }) => String(old.attempt)}
        />
        {staged.length > MOST_STAGED_SHOWN && (
          <p className="muted">And {plural(staged.length - MOST_STAGED_SHOWN, 'more result')}.</p>
        )}
      </div>
      <div className="row">
        <Segmented label="What to do with them" value={ruling} options={RULINGS} onChange={setRuling} />
      </div>
    </ActDialog>
  );
}
