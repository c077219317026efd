import { useState, type ReactNode } from 'react';
import type { DetailChanges, EntryDetails } from '../../../src-main/workflows/entries/index.ts';
import { call } from '../../app/api/client.ts';
import { useSession } from '../../app/session/session.ts';
import { Checkbox, Field, TextArea, TextInput } from '../../components/controls/fields.tsx';
import { FormDialog } from '../../components/dialogs/form-dialog.tsx';
import { entriesApi } from './api.ts';

interface EditProps {
  team: string;
  details: EntryDetails;
  onClose: () => void;
}

const save = (team: string, edit: DetailChanges | string): Promise<unknown> =>
  call(entriesApi.details.$post({ json: { team, edit } }));

function TrackChoice({ value, onChange }: { value: string[]; onChange: (tracks: string[]) => void }): ReactNode {
  const tracks = useSession(({ competition }) => competition?.tracks) ?? [];
  return (
    <div className="field" role="group" aria-label="Tracks">
      <label>Tracks</label>
      {tracks.map(({ id }) => (
        <Checkbox
          key={id}
          label={id}
          value={value.includes(id)}
          onChange={(isIn) => onChange(isIn ? [...value, id] : value.filter((other) => other !== id))}
        />
      ))}
      <p className="muted">With none ticked, an agent enters every track, and patches enter their cases' tracks.</p>
    </div>
  );
}

/** Sends only the fields that were touched, so that the rest of the file keeps its bytes. */
function SettingsForm({ team, details: { settings, required }, onClose }: EditProps): ReactNode {
  const [changes, setChanges] = useState<DetailChanges>({});
  const change = (more: DetailChanges): void => setChanges({ ...changes, ...more });
  const disclosures = new Map(Object.entries({ ...settings.disclosures, ...changes.disclosures }));
  const members = changes.members?.filter((line) => line.trim() !== '');
  return (
    <FormDialog
      title={`Details of ${team}`}
      action="Save"
      disabled={Object.keys(changes).length === 0}
      isChanged={Object.keys(changes).length > 0}
      onSubmit={() => save(team, { ...changes, members })}
      onClose={onClose}
    >
      <Field label="Name">
        <TextInput
          placeholder={team}
          value={changes.name ?? settings.name ?? ''}
          onChange={(name) => change({ name })}
        />
      </Field>
      <Field label="Members" hint="One to a line.">
        <TextArea
          rows={3}
          value={(changes.members ?? settings.members).join('\n')}
          onChange={(text) => change({ members: text.split('\n') })}
        />
      </Field>
      <TrackChoice value={changes.tracks ?? settings.tracks ?? []} onChange={(tracks) => change({ tracks })} />
      {[...new Set([...required, ...disclosures.keys()])].map((name) => (
        <Field key={name} label={`Disclosed: ${name}`} hint={required.includes(name) && 'The rules require it.'}>
          <TextArea
            rows={2}
            value={disclosures.get(name) ?? ''}
            onChange={(text) => change({ disclosures: { ...changes.disclosures, [name]: text } })}
          />
        </Field>
      ))}
    </FormDialog>
  );
}

function BrokenFileForm({
  team,
  broken,
  onClose,
}: Omit<EditProps, 'details'> & { broken: NonNullable<EntryDetails['broken']> }): ReactNode {
  const [text, setText] = useState(broken.text);
  return (
    <FormDialog
      wide
      title={`Details of ${team}`}
      description="The team's file cannot be read as it is."
      action="Save"
      onSubmit={() => save(team, text)}
      onClose={onClose}
    >
      <Field label="entry.yaml" problem={text === broken.text ? broken.problem : null}>
        <TextArea className="mono" rows={12} value={text} onChange={setText} />
      </Field>
    </FormDialog>
  );
}

export function EditDetails({ details, ...props }: EditProps): ReactNode {
  return details.broken ? (
    <BrokenFileForm {...props} broken={details.broken} />
  ) : (
    <SettingsForm {...props} details={details} />
  );
}
