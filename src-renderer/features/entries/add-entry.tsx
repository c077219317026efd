import { useState, type ReactNode } from 'react';
import type { Place } from '../../../src-main/api/index.ts';
import { useAction } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { setParams } from '../../app/navigation/router.ts';
import { Button } from '../../components/controls/button.tsx';
import { Field, TextInput } from '../../components/controls/fields.tsx';
import { Dialog } from '../../components/dialogs/dialog.tsx';
import { toast } from '../../components/dialogs/toast.tsx';
import { Notice, ProblemNotice } from '../../components/layout/states.tsx';
import { entriesApi } from './api.ts';

/** File and folder names too general to suggest a team's id. */
const NO_TEAM = /^(patches|agent|agent-submission|\d+ items|.*\.(diff|patch))$/i;

export function AddEntry({ place, onClose }: { place: Place; onClose: () => void }): ReactNode {
  const [team, setTeam] = useState(() => place.name.replace(/\.zip$/i, '').replace(NO_TEAM, ''));
  const [existing, setExisting] = useState<string | null>(null);
  const add = useAction(
    async (replace: boolean) => {
      const added = await call(entriesApi.add.$post({ json: { team: team.trim(), place: place.id, replace } }));
      if (added.status === 'exists') return setExisting(added.team);
      toast(
        added.oldKeptAt === null
          ? `Added ${added.team}.`
          : `Replaced ${added.team}. The old entry is in ${added.oldKeptAt}.`,
      );
      setParams({ team: added.team, text: null });
      onClose();
    },
    { inline: true },
  );
  const rename = (name: string): void => {
    setTeam(name);
    setExisting(null);
  };
  // Enter never replaces: pressing it twice must not cost a team its entry.
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      {existing === null ? (
        <Button key="add" type="submit" variant="primary" busy={add.busy}>
          Add
        </Button>
      ) : (
        <Button key="replace" variant="danger" busy={add.busy} onClick={() => add.run(true)}>
          Replace
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      title="Add an entry"
      description={`From ${place.name}.`}
      onClose={onClose}
      onSubmit={() => add.run(false)}
      actions={actions}
    >
      <Field label="Team" hint="The name of its folder in entries/.">
        <TextInput required value={team} onChange={rename} />
      </Field>
      {existing !== null && (
        <Notice tone="warn">
          {existing} already has an entry. Replace it, or type another name. The old one is kept in
          .patchcourt/replaced.
        </Notice>
      )}
      <ProblemNotice problem={add.problem} />
    </Dialog>
  );
}
