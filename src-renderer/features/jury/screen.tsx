import { Gavel, UserPlus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type routes from '../../../src-main/api/routes/jury.ts';
import type { Juror } from '../../../src-main/workflows/jury/index.ts';
import { perform } from '../../app/api/action.ts';
import { call, client } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { Button } from '../../components/controls/button.tsx';
import { Checkbox, Field, Select, TextInput } from '../../components/controls/fields.tsx';
import { confirm } from '../../components/dialogs/confirm.tsx';
import { FormDialog } from '../../components/dialogs/form-dialog.tsx';
import { useJuror } from '../../components/dialogs/reviewer.tsx';
import { Card, Page } from '../../components/layout/page.tsx';
import { Empty, Loaded } from '../../components/layout/states.tsx';
import { PlainTable } from '../../components/tables/plain-table.tsx';
import type { Column } from '../../components/tables/table.tsx';
import { formatTime } from '../../components/text/format.ts';
import { CopyableHash } from '../../components/text/hash.tsx';

const api = client<typeof routes>('jury');

type Added = Juror & { address: string };

async function withdraw(name: string): Promise<void> {
  const message = 'It stops working at once. Their decisions stay in the journal.';
  if (await confirm({ title: `Withdraw the address of ${name}?`, message, action: 'Withdraw', danger: true }))
    await call(api.withdraw.$post({ json: { name } }));
}

const COLUMNS: Column<Juror>[] = [
  { title: 'Name', cell: ({ name }) => name },
  { title: 'May', cell: ({ readOnly }) => (readOnly ? 'Read' : 'Decide') },
  { title: 'Belongs to', cell: ({ teams }) => teams.join(', ') || 'No team' },
  { title: 'Added', width: 172, cell: ({ added }) => formatTime(added) },
];

const WITHDRAW: Column<Juror> = {
  title: 'Address',
  cell: ({ name }) => (
    <Button aria-label={`Withdraw the address of ${name}`} onClick={() => perform(() => withdraw(name))}>
      Withdraw…
    </Button>
  ),
};

function AddJuror(props: { teams: string[]; onAdded: (added: Added) => void; onClose: () => void }): ReactNode {
  const [name, setName] = useState('');
  const [team, setTeam] = useState('');
  const [readOnly, setReadOnly] = useState(false);
  const teams = [{ value: '', label: 'No team' }, ...props.teams.map((id) => ({ value: id, label: id }))];
  const json = { name, teams: team === '' ? [] : [team], readOnly };
  return (
    <FormDialog
      title="Add a reviewer"
      description="Every reviewer sees the hidden cases and all teams' patches."
      action="Make the address"
      onSubmit={() => call(api.add.$post({ json })).then(props.onAdded)}
      onClose={props.onClose}
    >
      <Field label="Name" hint="It signs their decisions in the journal.">
        <TextInput required value={name} onChange={setName} />
      </Field>
      <Field label="Belongs to" hint="They cannot decide what concerns this team.">
        <Select value={team} options={teams} onChange={setTeam} />
      </Field>
      <Checkbox label="Read-only" value={readOnly} onChange={setReadOnly} />
    </FormDialog>
  );
}

function Jury(): ReactNode {
  const jury = useResource(api.list, {});
  const isOrganizer = useJuror() === null;
  const [isAdding, setAdding] = useState(false);
  const [added, setAdded] = useState<Added | null>(null);
  const add = isOrganizer && (
    <Button icon={UserPlus} onClick={() => setAdding(true)}>
      Add a reviewer…
    </Button>
  );
  return (
    <Page title="Jury" document actions={add}>
      <Loaded resource={jury}>
        {({ jurors, teams }) => (
          <>
            {added !== null && jurors.some(({ name }) => name === added.name) && (
              <Card title={`The address of ${added.name}`} detail="Shown only now">
                <CopyableHash hash={added.address} what="the address" />
                <p className="muted">
                  It works while this competition is served to browsers. From another computer, forward its port over
                  SSH.
                </p>
              </Card>
            )}
            {jurors.length === 0 ? (
              <Empty icon={Gavel} title="No reviewer has an address">
                Add one for each person who decides, so that the journal carries the right name.
              </Empty>
            ) : (
              <Card title="Reviewers" flush>
                <PlainTable
                  label="Reviewers"
                  columns={isOrganizer ? [...COLUMNS, WITHDRAW] : COLUMNS}
                  rows={jurors}
                  rowKey={({ name }) => name}
                />
              </Card>
            )}
            {isAdding && <AddJuror teams={teams} onAdded={setAdded} onClose={() => setAdding(false)} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

export default {
  id: 'jury',
  title: 'Jury',
  icon: Gavel,
  component: Jury,
  sidebar: { group: 'Review', order: 95, key: 'y' },
} satisfies Screen;
