import type { ReactNode } from 'react';
import type { FormCard, FormField } from '../../../src-main/model/index.ts';
import { Field, Select, TextInput } from '../../components/controls/fields.tsx';
import { ListInput } from '../../components/controls/list-input.tsx';
import { Card } from '../../components/layout/page.tsx';
import { itemOptionsOf, optionsOf } from './choices.ts';
import { useSetting, type CardProps } from './store.ts';

interface Props extends CardProps {
  card: FormCard;
  track: string | null;
}

function SettingField({ saved, problemAt, track, setting }: Props & { setting: FormField }): ReactNode {
  const { path, label, list, unset } = setting;
  const [value, onChange, isChanged] = useSetting(saved, { track, path });
  const text = { value: String(value), onChange };
  return (
    <div data-changed={isChanged} data-wide={list ? true : setting.wide} title={setting.help?.replaceAll('`', '')}>
      <Field label={label} hint={setting.hint} problem={problemAt({ track, path }, label)}>
        {list ? (
          <ListInput
            options={itemOptionsOf(setting)}
            ordered={path.at(-1) === 'tie_break'}
            placeholder={unset}
            value={Array.isArray(value) ? value : []}
            onChange={onChange}
          />
        ) : setting.choices ? (
          <Select options={optionsOf(setting)} {...text} />
        ) : (
          <TextInput placeholder={unset} {...text} />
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
