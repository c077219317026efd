import { Check, X } from 'lucide-react';
import { useState, type ComponentProps, type ReactNode } from 'react';
import type { Place } from '../../../src-main/api/index.ts';
import { ARCHITECTURES, CASE_SETS, SUITE_PRESETS, SUITES } from '../../../src-main/model/browser.ts';
import type { SuiteName, SuitePreset } from '../../../src-main/model/index.ts';
import type { CaseForm } from '../../../src-main/workflows/cases/index.ts';
import { useAction } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { href, navigate } from '../../app/navigation/router.ts';
import { useSession } from '../../app/session/session.ts';
import { Button, IconButton } from '../../components/controls/button.tsx';
import { DropZone } from '../../components/controls/drop-zone.tsx';
import { Field, Select, TextInput } from '../../components/controls/fields.tsx';
import { Card, Page } from '../../components/layout/page.tsx';
import { ProblemNotice } from '../../components/layout/states.tsx';
import { humanize } from '../../components/text/format.ts';
import { authoringApi, checkCases } from './store.ts';
import './new-case.css';

type Part = 'source' | 'fix' | SuiteName;
type Zone = Omit<ComponentProps<typeof DropZone>, 'onPlace'>;

const ZONES: Record<Part, Zone> = {
  source: { label: 'The broken source', hint: 'A folder or a zip', pick: 'file-or-folder' },
  fix: { label: 'Your fix', hint: 'A diff, or a repaired copy of the folder', pick: 'file-or-folder' },
  public: { label: 'Public inputs', hint: 'Competitors see these', pick: 'files' },
  private: { label: 'Private inputs', hint: 'Competitors never see these', pick: 'files' },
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

function PlaceField({
  zone,
  place,
  onChange,
}: {
  zone: Zone;
  place?: Place;
  onChange: (place?: Place) => void;
}): ReactNode {
  if (place === undefined) return <DropZone {...zone} onPlace={onChange} />;
  return (
    <div className="chosen-place row">
      <Check className="toned" data-tone="good" />
      <span className="muted">{zone.label}</span>
      <strong className="truncate spacer">{place.name}</strong>
      <IconButton icon={X} label={`Remove ${place.name}`} onClick={() => onChange()} />
    </div>
  );
}

export function NewCase(): ReactNode {
  const tracks = useSession((session) => session.competition?.tracks) ?? [];
  const [places, setPlaces] = useState<Partial<Record<Part, Place>>>({});
  const [typedId, setId] = useState<string | null>(null);
  const [typed, setTyped] = useState<CaseForm>({});
  const form = { track: tracks[0]?.id, ...typed };
  const id = typedId ?? places.source?.name.replace(/\.\w+$/, '') ?? '';
  const dropped = SUITES.flatMap((suite) => (places[suite] ? { suite, place: places[suite].id } : []));
  const hasRunner = Boolean(form.preset);
  const inputs = hasRunner ? [] : dropped;

  const create = useAction(
    async () => {
      if (places.source === undefined) throw new Error('Choose the broken source first.');
      if (inputs.length > 0 && (places.fix === undefined || !form.run?.trim())) {
        throw new Error('Inputs get their expected outputs from the repaired program. Give a fix and a run command.');
      }
      const tests = Object.fromEntries(hasRunner ? dropped.map(({ suite, place }) => [suite, place]) : []);
      const json = { id: id.trim(), form, tests, source: places.source.id, fix: places.fix?.id ?? null };
      const created = await call(authoringApi.case.$post({ json }));
      void checkCases([created.id], { inputs });
      navigate('cases', { case: created.id });
    },
    { inline: true },
  );

  const bind = (key: keyof CaseForm): { value: string; onChange: (value: string) => void } => ({
    value: form[key] ?? '',
    onChange: (value) => setTyped({ ...typed, [key]: value }),
  });
  const text = (key: keyof CaseForm, label: string, example: string): ReactNode => (
    <Field label={label}>
      <TextInput placeholder={example} {...bind(key)} />
    </Field>
  );
  const zones = (parts: readonly Part[]): ReactNode => (
    <div className="new-case-grid">
      {parts.map((part) => (
        <PlaceField
          key={part}
          zone={(hasRunner ? SUITE_ZONES : ZONES)[part]}
          place={places[part]}
          onChange={(place) => setPlaces((before) => ({ ...before, [part]: place }))}
        />
      ))}
    </div>
  );
  const submit = (
    <Button type="submit" form="new-case" variant="primary" busy={create.busy}>
      Create and check
    </Button>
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
              <Field label="Id">
                <TextInput required placeholder="The name of its folder" value={id} onChange={setId} />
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
              {text('artifacts', 'Artifacts', 'Such as prog, *.so')}
              {text('run', 'Run command', 'Such as ./prog')}
            </div>
            <div className="new-case-grid">
              {text('packages', 'Debian packages', 'Such as gcc, libc6-dev, make')}
              {text('image', 'Or an image', 'Such as my/c:1')}
              <Field label="Architecture">
                <Select options={ARCH_OPTIONS} {...bind('arch')} />
              </Field>
            </div>
          </Card>
          <Card title="Tests" detail={TESTS_DETAIL[hasRunner ? 'suite' : 'inputs']}>
            <Field label="Test runner">
              <Select options={PRESET_OPTIONS} {...bind('preset')} />
            </Field>
            {zones(SUITES)}
          </Card>
        </form>
      </div>
    </Page>
  );
}
