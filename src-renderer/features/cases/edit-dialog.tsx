import { useState, type ReactNode } from 'react';
import { call } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { navigate } from '../../app/navigation/router.ts';
import { Field, TextArea } from '../../components/controls/fields.tsx';
import { FormDialog } from '../../components/dialogs/form-dialog.tsx';
import { toast } from '../../components/dialogs/toast.tsx';
import { Loaded, Notice } from '../../components/layout/states.tsx';
import { authoringApi } from './store.ts';

export function EditDialog({
  id,
  isSealed,
  onClose,
}: {
  id: string;
  isSealed: boolean;
  onClose: () => void;
}): ReactNode {
  const saved = useResource(authoringApi.settings, { query: { case: id } }, { live: false });
  const [typed, setTyped] = useState<string | null>(null);
  const save = async (): Promise<void> => {
    const before = saved.data?.text;
    if (before === undefined || typed === null || typed === before) return;
    await call(authoringApi.settings.$post({ json: { case: id, before, text: typed } }));
    if (saved.data?.frozen)
      toast('Saved. The frozen version is shown and judged until you amend.', {
        title: 'Phases',
        run: () => navigate('phases'),
      });
    else toast('Saved case.yaml.');
  };
  return (
    <FormDialog wide title={`Settings of ${id}`} action="Save" onSubmit={save} onClose={onClose}>
      <Loaded resource={saved}>
        {({ text, keys, frozen }) => (
          <>
            <Field label="case.yaml" hint={`Its keys are ${keys.join(', ')}.`}>
              <TextArea className="mono" rows={16} autoFocus value={typed ?? text} onChange={setTyped} />
            </Field>
            {isSealed && (
              <Notice tone="warn">This case is sealed. Seal it again afterwards, or nobody is judged on it.</Notice>
            )}
            {frozen && <Notice tone="warn">The cases are frozen. A change counts only after Phases &gt; Amend.</Notice>}
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}
