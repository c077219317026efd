import { useState, type ReactNode } from 'react';
import { MOST_RERUNS } from '../../../../src-main/model/browser.ts';
import type { RunVerdict, StagedResult } from '../../../../src-main/workflows/triage/index.ts';
import { perform } from '../../../app/api/action.ts';
import { useBlind } from '../../../app/session/blind.ts';
import { Button } from '../../../components/controls/button.tsx';
import { Field, Segmented, TextInput } from '../../../components/controls/fields.tsx';
import { FilterSelect } from '../../../components/controls/filter-bar.tsx';
import { Dialog } from '../../../components/dialogs/dialog.tsx';
import { PlainTable } from '../../../components/tables/plain-table.tsx';
import type { Column } from '../../../components/tables/table.tsx';
import { Badge, StatusBadge, StatusGlyph } from '../../../components/text/badge.tsx';
import { plural } from '../../../components/text/format.ts';
import { ActDialog } from './act-dialogs.tsx';
import { startRerun, type Inbox } from '../api.ts';
import { ask } from '../store.ts';

const MOST_STAGED_SHOWN = 100;

export function RejudgeDialog({ inbox }: { inbox: Inbox }): ReactNode {
  const blind = useBlind();
  const [chosen, setChosen] = useState({ tracks: '', cases: '', teams: '' });
  const [times, setTimes] = useState('1');
  const only = (id: string): string[] | undefined => (id === '' ? undefined : [id]);
  const start = (): void => {
    ask(null);
    perform(() =>
      startRerun({
        tracks: only(chosen.tracks),
        cases: only(chosen.cases),
        teams: only(chosen.teams),
        times: Number(times),
        blind,
      }),
    );
  };
  const choice = (label: string, key: keyof typeof chosen): ReactNode => (
    <FilterSelect
      label={label}
      value={chosen[key]}
      options={inbox[key]}
      onChange={(id) => setChosen({ ...chosen, [key]: id })}
    />
  );
  return (
    <Dialog
      title="Rejudge"
      description="The selection is judged again without the cache. You then see old against new, and apply or discard."
      onClose={() => ask(null)}
      onSubmit={start}
      actions={
        <>
          <Button onClick={() => ask(null)}>Cancel</Button>
          <Button type="submit" variant="primary">
            Stage the reruns
          </Button>
        </>
      }
    >
      <div className="row wrap">
        {choice('Track', 'tracks')}
        {choice('Case', 'cases')}
        {choice('Team', 'teams')}
      </div>
      <Field label="Reruns of each result" hint="More than one shows whether a verdict is steady.">
        <TextInput type="number" required min={1} max={MOST_RERUNS} value={times} onChange={setTimes} />
      </Field>
    </Dialog>
  );
}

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

export function StagedDialog({ inbox }: { inbox: Inbox }): ReactNode {
  const [staged] = useState(inbox.staged);
  const [ruling, setRuling] = useState<'apply' | 'discard'>('apply');
  return (
    <ActDialog
      act={{ kind: 'rejudge', ruling, attempts: staged.flatMap(({ runs }) => runs.map(({ attempt }) => attempt)) }}
      title="Staged reruns"
      description="Whichever you choose, a verdict that changed stays on record for review."
      action={ruling === 'apply' ? 'Apply' : 'Discard'}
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
