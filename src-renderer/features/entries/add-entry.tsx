import { useState, type ReactNode } from 'react';
import type { Place } from '../../../src-main/api/index.ts';
import type { AddedEntry } from '../../../src-main/workflows/entries/index.ts';
import { useAction } from '../../app/api/action.ts';
import { call, problemOf } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { setParams, useParams } from '../../app/navigation/router.ts';
import { Button } from '../../components/controls/button.tsx';
import { Field, Select } from '../../components/controls/fields.tsx';
import { Dialog } from '../../components/dialogs/dialog.tsx';
import { toast } from '../../components/dialogs/toast.tsx';
import { Notice, ProblemNotice } from '../../components/layout/states.tsx';
import { plural } from '../../components/text/format.ts';
import { dryRunApi } from '../dry-run/store.ts';
import { entriesApi } from './api.ts';
import { TeamField } from './team-field.tsx';
import { WarningsDialog, type Taken } from './warnings.tsx';

type Existing = Extract<AddedEntry, { status: 'exists' }>;

/** File and folder names too general to suggest a team's id. */
const NO_TEAM = /^(patches|agent|agent-submission|\d+ items|.*\.(diff|patch))$/i;
const DIFF = /\.(diff|patch)$/i;
const MOST_NAMED = 4;

function nameCases(ids: readonly string[]): string {
  const more = ids.length > MOST_NAMED ? ` and ${plural(ids.length - MOST_NAMED, 'more case')}` : '';
  return ids.slice(0, MOST_NAMED).join(', ') + more;
}

function CaseField(props: { value: string; onChange: (id: string) => void }): ReactNode {
  const cases = useResource(dryRunApi.cases, {}).data ?? [];
  const options = [{ value: '', label: 'As its name says' }, ...cases.map(({ id }) => ({ value: id, label: id }))];
  return (
    <Field label="Case">
      <Select options={options} {...props} />
    </Field>
  );
}

function ExistingNotice({ existing: { team, cases, otherCases } }: { existing: Existing }): ReactNode {
  return (
    <Notice tone="warn">
      {team} already has an entry. {cases.length > 0 && `This drop has patches for ${nameCases(cases)}. `}
      {otherCases.length > 0 && `If you replace the whole entry, its patches for ${nameCases(otherCases)} go. `}
      The old entry is kept in .patchcourt/replaced.
    </Notice>
  );
}

export function AddEntry({ place, teams, onClose }: { place: Place; teams: string[]; onClose: () => void }): ReactNode {
  const { team: open = '' } = useParams();
  const [named, setNamed] = useState(() => ({
    team: place.name.replace(/\.zip$/i, '').replace(NO_TEAM, '') || open,
    case: '',
  }));
  const [asksCase, setAsksCase] = useState(DIFF.test(place.name));
  const [existing, setExisting] = useState<Existing | null>(null);
  const [taken, setTaken] = useState<Taken | null>(null);
  const send = async (replace: boolean | 'cases'): Promise<void> => {
    const json = { team: named.team.trim(), case: named.case || undefined, place: place.id, replace };
    const added = await call(entriesApi.add.$post({ json })).catch((error: unknown) => {
      if (problemOf(error).field === 'case') setAsksCase(true);
      throw error;
    });
    if (added.status === 'exists') return setExisting(added);
    const title = `${added.oldKeptAt === null ? 'Added' : 'Updated'} ${added.team}`;
    toast(added.oldKeptAt === null ? `${title}.` : `${title}. The old entry is in ${added.oldKeptAt}.`);
    setParams({ team: added.team, text: null });
    if (added.warnings.length === 0) onClose();
    else setTaken({ title, warnings: added.warnings });
  };
  const add = useAction(send, { inline: true });
  if (taken !== null) return <WarningsDialog {...taken} onClose={onClose} />;
  const rename = (change: Partial<typeof named>): void => {
    setNamed({ ...named, ...change });
    setExisting(null);
  };
  const mayKeepOthers = existing !== null && existing.cases.length > 0 && existing.otherCases.length > 0;
  // Enter never replaces: pressing it twice must not cost a team its entry.
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      {existing === null ? (
        <Button key="add" type="submit" variant="primary" busy={add.busy}>
          Add
        </Button>
      ) : (
        <Button key="replace" variant="danger" disabled={add.busy} onClick={() => add.run(true)}>
          Replace the whole entry
        </Button>
      )}
      {mayKeepOthers && (
        <Button variant="primary" disabled={add.busy} onClick={() => add.run('cases')}>
          {existing.cases.length === 1 ? 'Only this case' : 'Only these cases'}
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
      <TeamField teams={teams} value={named.team} onChange={(team) => rename({ team })} />
      {asksCase && <CaseField value={named.case} onChange={(id) => rename({ case: id })} />}
      {existing !== null && <ExistingNotice existing={existing} />}
      <ProblemNotice problem={add.problem} />
    </Dialog>
  );
}
