import { useState, type ReactNode } from 'react';
import { perform } from '../../app/api/action.ts';
import { Button } from '../../components/controls/button.tsx';
import { Checkbox, Field, Select, TextInput } from '../../components/controls/fields.tsx';
import { Dialog } from '../../components/dialogs/dialog.tsx';
import { suggestTests } from './api.ts';

export function SuggestDialog({ cases, onClose }: { cases: string[]; onClose: () => void }): ReactNode {
  const [caseId, setCaseId] = useState('');
  const [seconds, setSeconds] = useState('60');
  const [seed, setSeed] = useState('1');
  const [wide, setWide] = useState(false);
  const search = (): void => {
    onClose();
    perform(() =>
      suggestTests({ seed: Number(seed), seconds: Number(seconds), cases: caseId === '' ? undefined : [caseId], wide }),
    );
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary">
        Search
      </Button>
    </>
  );
  const description =
    "Varies each case's inputs and calls until a surviving patch differs from the reference. What it finds is proposed, never accepted.";
  return (
    <Dialog title="Suggest tests" description={description} onClose={onClose} onSubmit={search} actions={actions}>
      <Field label="Case">
        <Select
          value={caseId}
          onChange={setCaseId}
          options={[{ value: '', label: 'Every case' }, ...cases.map((value) => ({ value, label: value }))]}
        />
      </Field>
      <div className="rebuttal-fields">
        <Field label="Seconds">
          <TextInput required type="number" min={1} max={86_400} value={seconds} onChange={setSeconds} />
        </Field>
        <Field label="Seed" hint="Another seed tries other inputs.">
          <TextInput required type="number" min={0} value={seed} onChange={setSeed} />
        </Field>
      </div>
      <Checkbox label="Go beyond the ranges of the tests, even with no validator" value={wide} onChange={setWide} />
    </Dialog>
  );
}
