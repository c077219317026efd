import type { ReactNode } from 'react';
import { ARCHITECTURES } from '../../../src-main/model/browser.ts';
import type { ImportKind } from '../../../src-main/workflows/import/index.ts';
import { useSession } from '../../app/session/session.ts';
import { DropZone } from '../../components/controls/drop-zone.tsx';
import { Field, Select, TextInput, type Option } from '../../components/controls/fields.tsx';
import { ClonesFields } from './clones-fields.tsx';
import { KINDS, type TextOption } from './kinds.ts';
import { chooseKind, choosePlace, setOption, useImport } from './store.ts';

const KIND_OPTIONS = Object.entries(KINDS).map(([value, { title }]) => ({ value: value as ImportKind, label: title }));

const TRACK_LIST = 'import-tracks';

const FIELDS: Record<TextOption, { label: string; unset: string; hint?: string }> = {
  track: { label: 'Track', unset: 'The first that suits; or name a new one' },
  image: { label: 'Image', unset: "Made from the case's dependencies" },
  arch: { label: 'Architecture', unset: "This machine's" },
  sourceArch: { label: 'Builds unpatched on', unset: 'No control' },
  withoutPatch: { label: 'Patch to take out', unset: 'None' },
  id: { label: 'Case id', unset: 'PACKAGE-ARCH' },
  team: { label: 'Team', unset: 'As the source names it' },
  set: { label: 'Set', unset: 'Public' },
  tags: { label: 'Further tags', unset: 'None; separate them by commas' },
  prefix: {
    label: 'Prefix of the case ids',
    unset: 'None',
    hint: 'With old-, maths-7 becomes old-maths-7.',
  },
};

function OptionField({ name }: { name: TextOption }): ReactNode {
  const value = useImport(({ options }) => options[name] ?? '');
  const { label, unset, hint } = FIELDS[name];
  const named = (ids: readonly string[]): Option[] => ids.map((id) => ({ value: id, label: id }));
  const choicesByName: Partial<Record<TextOption, Option[]>> = {
    arch: named(ARCHITECTURES),
    sourceArch: named(ARCHITECTURES),
    set: [{ value: 'hidden', label: 'Hidden' }],
  };
  const choices = choicesByName[name];
  const control = { value, onChange: (next: string) => setOption(name, next) };
  return (
    <Field label={label} hint={hint} name={name}>
      {choices === undefined ? (
        <TextInput placeholder={unset} list={name === 'track' ? TRACK_LIST : undefined} {...control} />
      ) : (
        <Select options={[{ value: '', label: unset }, ...choices]} {...control} />
      )}
    </Field>
  );
}

export function SourceForm(): ReactNode {
  const { kind, working, cloning } = useImport();
  const tracks = useSession(({ competition }) => competition?.tracks);
  const { about, drop, hint, pick, options } = KINDS[kind];
  return (
    <div className="scroll import-source">
      <fieldset className="stack padded" disabled={working !== null}>
        <Field label="What to import" hint={about}>
          <Select value={kind} options={KIND_OPTIONS} onChange={chooseKind} />
        </Field>
        <DropZone key={kind} label={drop} hint={hint} pick={pick} onPlace={choosePlace} />
        {cloning.isNeeded && <ClonesFields />}
        {options.map((name) => (
          <OptionField key={name} name={name} />
        ))}
        <datalist id={TRACK_LIST}>
          {tracks?.map(({ id }) => (
            <option key={id} value={id} />
          ))}
        </datalist>
      </fieldset>
    </div>
  );
}
