import { useState, type ReactNode } from 'react';
import { CASE_SETS } from '../../../../src-main/model/browser.ts';
import type { CaseSet } from '../../../../src-main/model/index.ts';
import type { CaseRow } from '../../../../src-main/workflows/cases/index.ts';
import { call } from '../../../app/api/client.ts';
import { Checkbox, Segmented } from '../../../components/controls/fields.tsx';
import { FormDialog } from '../../../components/dialogs/form-dialog.tsx';
import { toast } from '../../../components/dialogs/toast.tsx';
import { Notice } from '../../../components/layout/states.tsx';
import { plural } from '../../../components/text/format.ts';
import { Name } from '../../../components/text/name.tsx';
import { authoringApi } from '../store.ts';

const TARGETS = CASE_SETS.toReversed().map((value) => ({ value, label: `To the ${value} set` }));

export function MoveDialog({ rows, onClose }: { rows: CaseRow[]; onClose: () => void }): ReactNode {
  const [set, setSet] = useState<CaseSet>('hidden');
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const offered = rows.filter((row) => row.set !== set && row.version !== null).map(({ id }) => id);
  const cases = offered.filter((id) => ticked.has(id));
  const move = async (): Promise<void> => {
    const { moved } = await call(authoringApi.move.$post({ json: { cases, set } }));
    toast(`Moved ${plural(moved, 'case')} to the ${set} set.`);
  };
  return (
    <FormDialog
      wide
      title="Move cases between the sets"
      description="Of those that the filters show. Their results and seals stay."
      action={`Move ${plural(cases.length, 'case')}`}
      disabled={cases.length === 0}
      onSubmit={move}
      onClose={onClose}
    >
      <div className="row">
        <Segmented label="Set" value={set} options={TARGETS} onChange={setSet} />
      </div>
      {offered.length === 0 ? (
        <p className="muted">All that can be moved are in the {set} set already.</p>
      ) : (
        <>
          <Checkbox
            label={<strong>All of them</strong>}
            value={cases.length === offered.length}
            onChange={(all) => setTicked(new Set(all ? offered : []))}
          />
          <div className="checkbox-grid">
            {offered.map((id) => (
              <Checkbox
                key={id}
                label={<Name letters={26}>{id}</Name>}
                value={ticked.has(id)}
                onChange={(on) => setTicked(new Set(on ? [...cases, id] : cases.filter((other) => other !== id)))}
              />
            ))}
          </div>
        </>
      )}
      {set === 'public' && cases.length > 0 && (
        <Notice tone="warn">Kits, feedback and public exports will name them.</Notice>
      )}
    </FormDialog>
  );
}
