import { useState, type ReactNode } from 'react';
import { call } from '../../app/api/client.ts';
import { startRun } from '../../app/session/judging.ts';
import { Checkbox, Field, TextInput } from '../../components/controls/fields.tsx';
import { FormDialog } from '../../components/dialogs/form-dialog.tsx';
import { phasesApi, type Frozen } from './api.ts';

const CHANGES = { added: 'added', removed: 'removed', changed: 'changed', checked: 'checked again' };

interface CaseChoiceProps {
  cases: Frozen['amendableCases'];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

function CaseChoice({ cases, chosen, onChange }: CaseChoiceProps): ReactNode {
  if (cases.length === 0) return <p className="muted">No case differs from what is pinned.</p>;
  const ids = cases.map(({ id }) => id);
  return (
    <div className="stack" role="group" aria-label="Cases to take in">
      <Checkbox
        label={<strong>Cases that this reason covers</strong>}
        value={ids.every((id) => chosen.includes(id))}
        onChange={(all) => onChange(all ? ids : [])}
      />
      <div className="checkbox-grid">
        {cases.map(({ id, change }) => (
          <Checkbox
            key={id}
            label={`${id} (${CHANGES[change]})`}
            value={chosen.includes(id)}
            onChange={(isIn) => onChange(isIn ? [...chosen, id] : chosen.filter((other) => other !== id))}
          />
        ))}
      </div>
    </div>
  );
}

export function AmendDialog({ frozen, onClose }: { frozen: Frozen; onClose: () => void }): ReactNode {
  const { amendableCases, edition, rulesDiffer } = frozen;
  const [reason, setReason] = useState('');
  const [rules, setRules] = useState(false);
  // One reason is published for all that goes in, so among several cases each must be chosen.
  const [cases, setCases] = useState(amendableCases.length === 1 ? amendableCases.map(({ id }) => id) : []);
  const amend = async (): Promise<void> => {
    const { runner } = await call(phasesApi.amend.$post({ json: { reason, rules, cases } }));
    await startRun({ runner });
  };
  return (
    <FormDialog
      journalled
      title="Amend the final"
      description={`Takes in the cases that you choose and any changed image, judges every affected team again, and makes edition ${edition + 1} of the ranking. Entries never change.`}
      action="Amend and run"
      onSubmit={amend}
      onClose={onClose}
    >
      <Field label="Reason" hint="It is published with the ranking, without the names of hidden cases.">
        <TextInput required value={reason} onChange={setReason} />
      </Field>
      <CaseChoice cases={amendableCases} chosen={cases} onChange={setCases} />
      {rulesDiffer && <Checkbox label="Take the changed rules in too" value={rules} onChange={setRules} />}
    </FormDialog>
  );
}
