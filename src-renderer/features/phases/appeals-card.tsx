import type { InferResponseType } from 'hono/client';
import { useId, useState, type ReactNode } from 'react';
import type { Appeal } from '../../../src-main/model/index.ts';
import { call } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { href } from '../../app/navigation/router.ts';
import { Button } from '../../components/controls/button.tsx';
import { Field, Select, TextArea, TextInput } from '../../components/controls/fields.tsx';
import { DecisionDialog } from '../../components/dialogs/decision-dialog.tsx';
import { FormDialog } from '../../components/dialogs/form-dialog.tsx';
import { Card } from '../../components/layout/page.tsx';
import { PlainTable } from '../../components/tables/plain-table.tsx';
import type { Column } from '../../components/tables/table.tsx';
import { formatTime, humanize, plural } from '../../components/text/format.ts';
import { appealsApi } from '../triage/api.ts';

type Appeals = InferResponseType<typeof appealsApi.index.$get>;

const SUBJECTS = [
  { value: 'verdict', label: 'Its verdict on the case' },
  { value: 'ruling', label: "An organizer's ruling" },
  { value: 'case', label: 'The case itself' },
] as const;

const COLUMNS: Column<Appeals['appeals'][number]>[] = [
  {
    title: 'Appeal',
    cell: ({ id, state }) => (state === 'withdrawn' ? id : <a href={href('triage', { item: id })}>{id}</a>),
  },
  { title: 'Team', cell: ({ team }) => team },
  { title: 'Case', cell: (appeal) => appeal.case },
  { title: 'Received', width: 172, cell: ({ received }) => formatTime(received) },
  { title: 'State', cell: ({ state }) => humanize(state) },
];

function AddAppeal({ data: { teams, cases }, onClose }: { data: Appeals; onClose: () => void }): ReactNode {
  const [team, setTeam] = useState(teams[0]?.id ?? '');
  const [caseId, setCase] = useState('');
  const [about, setAbout] = useState<Appeal['about']>('verdict');
  const [reason, setReason] = useState('');
  const [received, setReceived] = useState('');
  const known = useId();
  const json = { team, case: caseId.trim() || undefined, about, reason, received: received || undefined };
  return (
    <FormDialog
      title="Enter an appeal"
      description="The ranking is provisional until it is answered in Triage."
      action="Enter"
      journalled
      onSubmit={() => call(appealsApi.add.$post({ json }))}
      onClose={onClose}
    >
      <Field label="Team">
        <Select value={team} options={teams.map(({ id }) => ({ value: id, label: id }))} onChange={setTeam} />
      </Field>
      <Field label="It contests">
        <Select value={about} options={SUBJECTS} onChange={setAbout} />
      </Field>
      <Field label="Case" hint={about === 'ruling' && 'Leave it empty for a disqualification.'}>
        <TextInput required={about !== 'ruling'} list={known} value={caseId} onChange={setCase} />
      </Field>
      <datalist id={known}>
        {cases.map((id) => (
          <option key={id} value={id} />
        ))}
      </datalist>
      <Field label="The team's reason" name="reason">
        <TextArea required value={reason} onChange={setReason} />
      </Field>
      <Field label="Received" hint="With its zone, as 2027-02-08T09:30:00Z.">
        <TextInput placeholder="Now" value={received} onChange={setReceived} />
      </Field>
    </FormDialog>
  );
}

function describeWindow({ from, until }: Appeals): string {
  const ends = [from && `from ${formatTime(from)}`, until && `until ${formatTime(until)}`].filter(Boolean);
  return `Taken ${ends.join(' ') || 'at any time'}`;
}

export function AppealsCard(): ReactNode {
  const { data } = useResource(appealsApi.index, {});
  const [dialog, setDialog] = useState<'add' | 'release' | null>(null);
  if (data === undefined) return null;
  const { appeals, teams, hasHiddenCases, areEntriesFixed } = data;
  const released = teams.filter((team) => team.released).length;
  const close = (): void => setDialog(null);
  const actions = teams.length > 0 && (
    <>
      {hasHiddenCases && released < teams.length && (
        <Button disabled={!areEntriesFixed} onClick={() => setDialog('release')}>
          Release hidden outcomes…
        </Button>
      )}
      <Button onClick={() => setDialog('add')}>Enter an appeal…</Button>
    </>
  );
  return (
    <Card title="Appeals" detail={describeWindow(data)} actions={actions}>
      <p className="muted">
        A team may contest a verdict, a ruling or a case.{' '}
        {hasHiddenCases &&
          (released === 0
            ? 'It can contest a hidden case once you release its outcomes, after the freeze or the deadline.'
            : `Their own outcomes on hidden cases are released to ${plural(released, 'team')}.`)}
      </p>
      {appeals.length > 0 && (
        <PlainTable capped label="Appeals" columns={COLUMNS} rows={appeals} rowKey={({ id }) => id} />
      )}
      {dialog === 'add' && <AddAppeal data={data} onClose={close} />}
      {dialog === 'release' && (
        <DecisionDialog
          title="Release hidden outcomes"
          description="Each team learns the names of its hidden cases, and its own outcome, labels and points on each. It gets no test and no log. An undo cannot take back what a team has read."
          action="Release"
          onDecide={(reason) => call(appealsApi.release.$post({ json: { reason } }))}
          onClose={close}
        />
      )}
    </Card>
  );
}
