import { useState, type ReactNode } from 'react';
import type { Place } from '../../../src-main/api/index.ts';
import { kindOf, TEST_KINDS } from '../../../src-main/model/browser.ts';
import type { Intake, TypedTest } from '../../../src-main/workflows/rebuttal/index.ts';
import { useAction } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { Button } from '../../components/controls/button.tsx';
import { DropZone } from '../../components/controls/drop-zone.tsx';
import { Field, Segmented, Select, TextArea, TextInput } from '../../components/controls/fields.tsx';
import { Dialog } from '../../components/dialogs/dialog.tsx';
import { toast } from '../../components/dialogs/toast.tsx';
import { Notice, ProblemText } from '../../components/layout/states.tsx';
import { plural } from '../../components/text/format.ts';
import { api, selectTest } from './api.ts';

type Source = TypedTest['kind'] | 'zip';

const SOURCES: { value: Source; label: string }[] = [
  { value: 'zip', label: 'A zip or a folder' },
  ...TEST_KINDS.map((kind) => ({ value: kind, label: kindOf({ kind }).form.title })),
];

const choices = (prompt: string, ids: string[]): { value: string; label: string }[] => [
  { value: '', label: prompt },
  ...ids.map((value) => ({ value, label: value })),
];
/** Text typed in a box lacks the final line end that a test's file needs. */
const asFile = (text: string): string => (text === '' || text.endsWith('\n') ? text : `${text}\n`);

export function AddTests({
  teams,
  cases,
  onClose,
}: {
  teams: string[];
  cases: string[];
  onClose: () => void;
}): ReactNode {
  const [kind, setKind] = useState<Source>('zip');
  const typed = kind === 'zip' ? null : kindOf({ kind });
  const [form, setForm] = useState({ team: '', case: '', name: '', content: '', expected: '', reason: '' });
  const [place, setPlace] = useState<Place | null>(null);
  const [leftOut, setLeftOut] = useState<Intake['leftOut']>([]);
  const field = (name: keyof typeof form): { value: string; onChange: (value: string) => void } => ({
    value: form[name],
    onChange: (value) => setForm({ ...form, [name]: value }),
  });
  const add = useAction(
    async () => {
      if (kind !== 'zip') {
        const json = { ...form, kind, content: asFile(form.content), expected: asFile(form.expected) || null };
        selectTest((await call(api.typed.$post({ json }))).id);
        return onClose();
      }
      const intake = await call(api.dropped.$post({ json: { team: form.team, place: place?.id ?? '' } }));
      toast(`Added ${plural(intake.added.length, 'file')}.`);
      setLeftOut(intake.leftOut);
      if (intake.leftOut.length === 0) onClose();
    },
    { inline: true },
  );
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={add.busy} disabled={kind === 'zip' && place === null}>
        Add
      </Button>
    </>
  );
  return (
    <Dialog wide title="Add tests" onClose={onClose} onSubmit={() => add.run()} actions={actions}>
      <div className="row">
        <Segmented label="Kind" value={kind} options={SOURCES} onChange={setKind} />
      </div>
      <div className="rebuttal-fields">
        <Field label="Team">
          <Select required options={choices('Choose a team', teams)} {...field('team')} />
        </Field>
        {typed && (
          <>
            <Field label="Case">
              <Select required options={choices('Choose a case', cases)} {...field('case')} />
            </Field>
            <Field name="name" label={typed.form.nameLabel}>
              <TextInput required placeholder={typed.form.nameExample} {...field('name')} />
            </Field>
          </>
        )}
      </div>
      {typed === null ? (
        <DropZone
          label={place?.name ?? "Drop a team's zip or folder"}
          hint="It holds a folder of tests for each case."
          pick="file-or-folder"
          accept=".zip"
          onPlace={setPlace}
        />
      ) : (
        <>
          <div className="rebuttal-fields">
            <Field name="content" label={typed.form.contentLabel} hint={typed.form.contentHint}>
              <TextArea className="mono" rows={7} required={typed.holds === 'code'} {...field('content')} />
            </Field>
            {typed.judgedBy === 'output' && (
              <Field name="expected" label="Expected output" hint="Leave it empty to take it from the reference.">
                <TextArea className="mono" rows={7} {...field('expected')} />
              </Field>
            )}
          </div>
          <Field name="reason" label="What it shows">
            <TextInput {...field('reason')} />
          </Field>
        </>
      )}
      {leftOut.length > 0 && (
        <Notice tone="warn">
          {leftOut.map(({ path, cause }) => (
            <p key={path}>
              Left out <code>{path}</code>: {cause}
            </p>
          ))}
        </Notice>
      )}
      {add.problem && (
        <Notice tone="bad">
          <ProblemText problem={add.problem} />
        </Notice>
      )}
    </Dialog>
  );
}
