import type { ReactNode } from 'react';
import { Field, Select, TextInput } from '../../components/controls/fields.tsx';
import { Card } from '../../components/layout/page.tsx';
import { humanize } from '../../components/text/format.ts';
import type { Question, Setting } from './questions.ts';
import { textAt, typeSetting, useDraft, type SavedRules } from './store.ts';

interface Props {
  saved: SavedRules;
  question: Question;
  trackIndex: number;
}

function SettingField({ saved, question, trackIndex, setting }: Props & { setting: Setting }): ReactNode {
  const keys = setting.path.split('.');
  const path = question.scope === 'track' ? ['tracks', trackIndex, ...keys] : keys;
  const typed = useDraft((draft) => (draft.base === saved.base ? draft.typed.get(path.join('.')) : undefined));
  const savedText = textAt(saved.rules, path);
  const control = {
    value: typed?.text ?? savedText,
    onChange: (text: string) => typeSetting(saved.base, { path, text, list: setting.list ?? false }, savedText),
  };
  return (
    <div data-changed={typed !== undefined} data-wide={setting.wide}>
      <Field label={setting.label} hint={setting.hint}>
        {setting.choices ? (
          <Select
            options={setting.choices.map((value) => ({ value, label: humanize(value || 'default') }))}
            {...control}
          />
        ) : (
          <TextInput placeholder={textAt({ limits: saved.defaultLimits }, keys) || setting.unset} {...control} />
        )}
      </Field>
    </div>
  );
}

export function QuestionCard(props: Props): ReactNode {
  const { title, explanation, settings } = props.question;
  return (
    <Card title={title}>
      {explanation && <p className="muted">{explanation}</p>}
      <div className="rules-grid">
        {settings.map((setting) => (
          <SettingField key={setting.path} {...props} setting={setting} />
        ))}
      </div>
    </Card>
  );
}
