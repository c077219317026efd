import { BadgeCheck, Check, Clock, X } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import type { Place } from '../../../src-main/api/index.ts';
import type { VersionRow } from '../../../src-main/workflows/entries/index.ts';
import { call } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { href } from '../../app/navigation/router.ts';
import { Button } from '../../components/controls/button.tsx';
import { DropZone } from '../../components/controls/drop-zone.tsx';
import { Field, TextInput } from '../../components/controls/fields.tsx';
import { FormDialog } from '../../components/dialogs/form-dialog.tsx';
import { toast } from '../../components/dialogs/toast.tsx';
import { Card } from '../../components/layout/page.tsx';
import { ProblemText } from '../../components/layout/states.tsx';
import { PlainTable } from '../../components/tables/plain-table.tsx';
import type { Column } from '../../components/tables/table.tsx';
import { Badge } from '../../components/text/badge.tsx';
import { formatTime, humanize, shortHash } from '../../components/text/format.ts';
import { CopyableHash, copyHash } from '../../components/text/hash.tsx';
import { phasesApi, type Phases } from './api.ts';

const BADGES = {
  final: { tone: 'good', icon: BadgeCheck },
  valid: { tone: 'neutral', icon: Check },
  late: { tone: 'warn', icon: Clock },
  invalid: { tone: 'bad', icon: X },
} as const;

function TimeField(props: { label: string; value: string; onChange: (value: string) => void }): ReactNode {
  const { label, ...control } = props;
  return (
    <Field label={label} hint="With its zone, as 2027-01-31T23:59:00Z.">
      <TextInput placeholder="Now" {...control} />
    </Field>
  );
}

function AddVersion({ place, teams, onClose }: { place: Place; teams: string[]; onClose: () => void }): ReactNode {
  const [team, setTeam] = useState('');
  const [received, setReceived] = useState('');
  const known = useId();
  const isNew = team.trim() !== '' && teams.length > 0 && !teams.includes(team.trim());
  const add = async (): Promise<void> => {
    const row = await call(
      phasesApi.add.$post({ json: { team: team.trim(), place: place.id, received: received || undefined } }),
    );
    toast(`Took in a version of ${row.team}, which is ${row.status}.`, {
      title: 'Copy the receipt',
      run: () => copyHash(row.version, 'the receipt'),
    });
  };
  return (
    <FormDialog
      title="Take in a version"
      description={`From ${place.name}.`}
      action="Take in"
      onSubmit={add}
      onClose={onClose}
    >
      <Field label="Team" hint={isNew ? 'No team has this id yet.' : 'Its id, the same for each of its versions.'}>
        <TextInput required list={known} value={team} onChange={setTeam} />
      </Field>
      <datalist id={known}>
        {teams.map((id) => (
          <option key={id} value={id} />
        ))}
      </datalist>
      <TimeField label="Received" value={received} onChange={setReceived} />
    </FormDialog>
  );
}

function MakeFinal({ row: { team, version }, onClose }: { row: VersionRow; onClose: () => void }): ReactNode {
  const [received, setReceived] = useState('');
  return (
    <FormDialog
      journalled
      title="Name the final version"
      description={`${team} will be judged on ${shortHash(version)}.`}
      action="Make it final"
      onSubmit={() => call(phasesApi.select.$post({ json: { team, version, received: received || undefined } }))}
      onClose={onClose}
    >
      <TimeField label="When the team asked" value={received} onChange={setReceived} />
    </FormDialog>
  );
}

function Deadline({ deadline, frozen }: Pick<Phases, 'deadline' | 'frozen'>): ReactNode {
  if (deadline !== null) return `The deadline is ${formatTime(deadline)}`;
  return frozen ? 'The freeze was the deadline' : <a href={href('rules', { part: 'competition' })}>Set a deadline</a>;
}

export function SubmissionsCard({ phases: { versions, frozen, deadline, teams } }: { phases: Phases }): ReactNode {
  const [place, setPlace] = useState<Place | null>(null);
  const [chosen, setChosen] = useState<VersionRow | null>(null);
  const scores = new Map(
    useResource(phasesApi.scores, {}).data?.map((row) => [`${row.received} ${row.team}`, row.text]),
  );
  const columns: Column<VersionRow>[] = [
    { title: 'Team', cell: ({ team }) => team },
    { title: 'Received', cell: ({ received }) => formatTime(received) },
    { title: 'Receipt', cell: ({ version }) => <CopyableHash short hash={version} what="the receipt" /> },
    { title: 'Status', cell: ({ status }) => <Badge {...BADGES[status]}>{humanize(status)}</Badge> },
    { title: 'Public score', cell: ({ team, received }) => scores.get(`${received} ${team}`) },
    {
      title: 'Next',
      header: <span className="visually-hidden">What to do</span>,
      cell: (row) =>
        row.problem ? (
          <ProblemText problem={row.problem} />
        ) : (
          row.status === 'valid' && !frozen && <Button onClick={() => setChosen(row)}>Make final…</Button>
        ),
    },
  ];
  return (
    <Card title="Submissions" detail={<Deadline deadline={deadline} frozen={frozen} />}>
      {versions.length > 0 && (
        <PlainTable
          label="Versions"
          columns={columns}
          rows={versions.toReversed()}
          rowKey={(row) => `${row.team} ${row.received} ${row.version}`}
        />
      )}
      {frozen ? (
        <p className="muted">The entries are frozen, so no version can be added.</p>
      ) : (
        <DropZone
          label="Drop a team's new version"
          hint="An agent or patches. The last valid version before the deadline is final."
          pick="file-or-folder"
          onPlace={setPlace}
        />
      )}
      {place && <AddVersion place={place} teams={teams} onClose={() => setPlace(null)} />}
      {chosen && <MakeFinal row={chosen} onClose={() => setChosen(null)} />}
    </Card>
  );
}
