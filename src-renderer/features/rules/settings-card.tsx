import type { ReactNode } from 'react';
import type { FormCard, FormField } from '../../../src-main/model/index.ts';
import { Field, Select, TextInput } from '../../components/controls/fields.tsx';
import { Card } from '../../components/layout/page.tsx';
import { optionsOf } from './choices.ts';
import { textAt, typeSetting, useDraft, type SavedRules } from './store.ts';

interface Props {
  saved: SavedRules;
  card: FormCard;
  trackIndex: number;
}

function SettingField({ saved, card, trackIndex, setting }: Props & { setting: FormField }): ReactNode {
  const path = card.scope === 'track' ? ['tracks', trackIndex, ...setting.path] : setting.path;
  const typed = useDraft((draft) => (draft.base === saved.base ? draft.typed.get(path.join('.')) : undefined));
  const savedText = textAt(saved.rules, path);
  const control = {
    value: typed?.text ?? savedText,
    onChange: (text: string) => typeSetting(saved.base, { path, text, list: setting.list ?? false }, savedText),
  };
  return (
    <div data-changed={typed !== undefined} data-wide={setting.wide} title={setting.help?.replaceAll('`', '')}>
      <Field label={setting.label} hint={setting.hint}>
        {setting.choices ? (
          <Select options={optionsOf(setting)} {...control} />
        ) : (
          <TextInput placeholder={setting.unset} {...control} />
        )}
      </Field>
    </div>
  );
}

export function SettingsCard(props: Props): ReactNode {
  const { title, explanation, fields } = props.card;
  return (
    <Card title={title}>
      {explanation && <p className="muted">{explanation}</p>}
      <div className="rules-grid">
        {fields.map((setting) => (
          <SettingField key={setting.path.join('.')} {...props} setting={setting} />
        ))}
      </div>
    </Card>
  );
}
