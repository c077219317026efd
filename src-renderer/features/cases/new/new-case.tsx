import type { ReactNode } from 'react';
import type { Place } from '../../../../src-main/api/index.ts';
import { ARCHITECTURES, CASE_SETS, SUITE_PRESETS, SUITES } from '../../../../src-main/model/browser.ts';
import type { SuiteName, SuitePreset } from '../../../../src-main/model/index.ts';
import type { CaseForm } from '../../../../src-main/workflows/cases/index.ts';
import { useAction } from '../../../app/api/action.ts';
import { call, refusal } from '../../../app/api/client.ts';
import { useDraft } from '../../../app/forms/draft.ts';
import { href, navigate } from '../../../app/navigation/router.ts';
import { useSession } from '../../../app/session/session.ts';
import { Button } from '../../../components/controls/button.tsx';
import { Field, Select, TextInput } from '../../../components/controls/fields.tsx';
import { ListInput } from '../../../components/controls/list-input.tsx';
import { Card, Page } from '../../../components/layout/page.tsx';
import { ProblemNotice } from '../../../components/layout/states.tsx';
import { humanize } from '../../../components/text/format.ts';
import { authoringApi, checkCases } from '../store.ts';
import { FIX_HINT, PlaceField, type Zone } from './place-field.tsx';
import './new-case.css';

type Part = 'source' | 'fix' | SuiteName;

const ZONES: Record<Part, Zone> = {
  source: { label: 'The broken source', hint: 'A folder or a zip', pick: 'file-or-folder' },
  fix: { label: 'Your fix', hint: FIX_HINT, pick: 'file-or-folder' },
  public: { label: 'Public inputs', hint: 'Competitors see these', pick: 'files', adds: true },
  private: { label: 'Private inputs', hint: 'Competitors never see these', pick: 'files', adds: true },
};
const SUITE_ZONES: Record<Part, Zone> = {
  ...ZONES,
  public: { ...ZONES.public, label: 'Public tests', pick: 'file-or-folder' },
  private: { ...ZONES.private, label: 'Private tests', pick: 'file-or-folder' },
};
const PRESET_LABELS: Record<SuitePreset, string> = {
  pytest: 'pytest (Python)',
  junit: 'JUnit 4 or 5 (Java)',
  mocha: 'mocha (JavaScript)',
  ctest: 'CTest (C and C++ with CMake)',
  prove: 'prove (Perl)',
};
const PRESET_OPTIONS = [
  { value: '', label: 'None: inputs and outputs' },
  ...SUITE_PRESETS.map((value) => ({ value, label: PRESET_LABELS[value] })),
];
const TESTS_DETAIL = {
  inputs: 'Each file is one input, and your fix gives its expected output',
  suite: "The runner brings its packages and commands. With no files, the source's own tests run",
};
const ARCH_OPTIONS = [
  { value: '', label: "The engine's own" },
  ...ARCHITECTURES.map((value) => ({ value, label: value })),
];
const SET_OPTIONS = CASE_SETS.map((value) => ({ value, label: humanize(value) }));

interface NewCaseDraft {
  places: Partial<Record<Part, Place[]>>;
  /** Null while it follows the source's name. */
  id: string | null;
  form: CaseForm;
}

const BLANK: NewCaseDraft = { places: {}, id: null, form: {} };

export function NewCase(): ReactNode {
  const tracks = useSession((session) => session.competition?.tracks) ?? [];
  const draft = useDraft('new case', BLANK);
  const { places } = draft.value;
  const [[source] = [], [fix] = []] = [places.source, places.fix];
  const form = { track: tracks[0]?.id, ...draft.value.form };
  const id = draft.value.id ?? source?.name.replace(/\.\w+$/, '') ?? '';
  const dropped = Object.fromEntries(SUITES.map((suite) => [suite, (places[suite] ?? []).map((place) => place.id)]));
  const hasRunner = Boolean(form.preset);
  const hasInputs = !hasRunner && Object.values(dropped).flat().length > 0;

  const create = useAction(
    async () => {
      const why = 'Inputs get their expected outputs from the repaired program.';
      if (source === undefined) throw refusal('source', 'Choose the broken source first.');
      if (hasInputs && fix === undefined) throw refusal('fix', why, 'Give a fix.');
      if (hasInputs && !form.run?.trim()) throw refusal('run', why, 'Give the command that runs it.');
      const json = { id: id.trim(), form, source: source.id, fix: fix?.id ?? null };
      const created = await call(
        authoringApi.case.$post({ json: { ...json, [hasRunner ? 'tests' : 'inputs']: dropped } }),
      );
      void checkCases([created.id], { makeTests: hasInputs ? {} : undefined, notes: created.notes });
      navigate('cases', { case: created.id });
      draft.discard();
    },
    { inline: true },
  );

  const type =
    (key: keyof CaseForm) =>
    (value: string | string[]): void =>
      draft.change((before) => ({ form: { ...before.form, [key]: value } }));
  const bind = (key: keyof CaseForm): { value: string; onChange: (value: string) => void } => ({
    value: String(form[key] ?? ''),
    onChange: type(key),
  });
  const text = (key: keyof CaseForm, label: string, example: string): ReactNode => (
    <Field label={label} name={key}>
      <TextInput placeholder={example} {...bind(key)} />
    </Field>
  );
  const list = (key: 'artifacts' | 'packages', label: string, example: string): ReactNode => (
    <Field label={label} name={key}>
      <ListInput placeholder={example} value={[form[key] ?? []].flat()} onChange={type(key)} />
    </Field>
  );
  const zones = (parts: readonly Part[]): ReactNode => (
    <div className="new-case-grid">
      {parts.map((part) => (
        <PlaceField
          key={part}
          {...(hasRunner ? SUITE_ZONES : ZONES)[part]}
          name={part}
          places={places[part] ?? []}
          onChange={(change) =>
            draft.change((before) => ({ places: { ...before.places, [part]: change(before.places[part] ?? []) } }))
          }
        />
      ))}
    </div>
  );
  const submit = (
    <>
      {draft.exists && <Button onClick={draft.discard}>Clear the form</Button>}
      <Button type="submit" form="new-case" variant="primary" busy={create.busy}>
        Create and check
      </Button>
    </>
  );
  return (
    <Page title="New case" parent={{ title: 'Cases', href: href('cases') }} actions={submit}>
      <ProblemNotice problem={create.problem} />
      <div className="scroll padded">
        <form
          id="new-case"
          className="new-case stack"
          onSubmit={(event) => {
            event.preventDefault();
            create.run();
          }}
        >
          {zones(['source', 'fix'])}
          <Card title="Settings" detail="Edit changes them later, and has the rest">
            <div className="new-case-grid">
              <Field label="Id" name="case">
                <TextInput
                  required
                  placeholder="The name of its folder"
                  value={id}
                  onChange={(typed) => draft.change({ id: typed })}
                />
              </Field>
              {text('title', 'Title', 'Optional')}
              <Field label="Track">
                <Select options={tracks.map((track) => ({ value: track.id, label: track.id }))} {...bind('track')} />
              </Field>
              <Field label="Set">
                <Select options={SET_OPTIONS} {...bind('set')} />
              </Field>
            </div>
            <div className="new-case-grid">
              {text('build', 'Build command', 'Such as make')}
              {list('artifacts', 'Artifacts', 'Such as prog or *.so')}
              {text('run', 'Run command', 'Such as ./prog')}
            </div>
            <div className="new-case-grid">
              {list('packages', 'Debian packages', 'Such as gcc')}
              {text('image', 'Image', 'In place of packages')}
              <Field label="Architecture" name="arch">
                <Select options={ARCH_OPTIONS} {...bind('arch')} />
              </Field>
            </div>
          </Card>
          <Card title="Tests" detail={TESTS_DETAIL[hasRunner ? 'suite' : 'inputs']}>
            <Field label="Test runner" name="suite">
              <Select options={PRESET_OPTIONS} {...bind('preset')} />
            </Field>
            {zones(SUITES)}
          </Card>
        </form>
      </div>
    </Page>
  );
}
