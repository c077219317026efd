import { BadgeCheck, Check, Clock, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Place } from '../../../src-main/api/index.ts';
import type { VersionRow } from '../../../src-main/workflows/entries/index.ts';
import { call } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { href } from '../../app/navigation/router.ts';
import { Button } from '../../components/controls/button.tsx';
import { DropZone } from '../../components/controls/drop-zone.tsx';
import { useDrops } from '../../components/controls/use-drops.ts';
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
import { TeamField } from '../entries/team-field.tsx';
import { WarningsDialog, type Taken } from '../entries/warnings.tsx';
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
    <Field label={label} name="received" hint="With its zone, as 2027-01-31T23:59:00Z.">
      <TextInput placeholder="Now" {...control} />
    </Field>
  );
}

interface AddVersionProps {
  place: Place;
  teams: string[];
  onWarnings: (taken: Taken) => void;
  onClose: () => void;
}

const STANDINGS = {
  final: 'final',
  valid: 'valid, though another version stays final',
  late: 'late',
  invalid: 'invalid',
};

function AddVersion({ place, teams, onWarnings, onClose }: AddVersionProps): ReactNode {
  const [team, setTeam] = useState('');
  const [received, setReceived] = useState('');
  const add = async (): Promise<void> => {
    const row = await call(
      phasesApi.add.$post({ json: { team: team.trim(), place: place.id, received: received || undefined } }),
    );
    toast(`Took in a version of ${row.team}, which is ${STANDINGS[row.status]}.`, {
      title: 'Copy the receipt',
      run: () => copyHash(row.version, 'the receipt'),
    });
    if (row.warnings.length > 0) onWarnings({ title: `Took in a version of ${row.team}`, warnings: row.warnings });
  };
  return (
    <FormDialog
      title="Take in a version"
      description={`From ${place.name}.`}
      action="Take in"
      onSubmit={add}
      onClose={onClose}
    >
      <TeamField teams={teams} value={team} onChange={setTeam} />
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
  const drops = useDrops();
  const [chosen, setChosen] = useState<VersionRow | null>(null);
  const scored = useResource(phasesApi.scores, {});
  const scores = new Map(scored.data?.map((row) => [`${row.received} ${row.team}`, row.text]));
  const [taken, setTaken] = useState<Taken | null>(null);
  const columns: Column<VersionRow>[] = [
    { title: 'Team', cell: ({ team }) => team },
    { title: 'Received', width: 172, cell: ({ received }) => formatTime(received) },
    { title: 'Receipt', cell: ({ version }) => <CopyableHash short hash={version} what="the receipt" /> },
    {
      title: 'Status',
      cell: ({ status, named }) => <Badge {...BADGES[status]}>{named ? 'Named final' : humanize(status)}</Badge>,
    },
    {
      title: 'Public score',
      cell: ({ team, received }) =>
        scored.loading ? <span className="muted">Scoring…</span> : scores.get(`${received} ${team}`),
    },
    {
      title: 'Next',
      header: <span className="visually-hidden">What to do</span>,
      cell: (row) =>
        row.problem ? (
          <ProblemText problem={row.problem} />
        ) : row.named && !frozen ? (
          <span className="muted">Later versions do not replace it.</span>
        ) : (
          row.status === 'valid' && !frozen && <Button onClick={() => setChosen(row)}>Make final…</Button>
        ),
    },
  ];
  return (
    <Card title="Submissions" detail={<Deadline deadline={deadline} frozen={frozen} />}>
      {versions.length > 0 && (
        <PlainTable
          capped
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
          hint="An agent or patches. The last valid version before the deadline is final, unless the team names another."
          pick="file-or-folder"
          onPlace={drops.add}
        />
      )}
      {drops.place && (
        <AddVersion key={drops.place.id} place={drops.place} teams={teams} onWarnings={setTaken} onClose={drops.done} />
      )}
      {taken && <WarningsDialog {...taken} onClose={() => setTaken(null)} />}
      {chosen && <MakeFinal row={chosen} onClose={() => setChosen(null)} />}
    </Card>
  );
}
