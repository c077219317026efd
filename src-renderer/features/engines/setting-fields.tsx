import type { ReactNode } from 'react';
import { Field, TextInput } from '../../components/controls/fields.tsx';

interface SettingProps<Value> {
  label: string;
  name: string;
  /** What happens when it is left empty. */
  placeholder: string;
  value: Value | null;
  onChange: (value: Value | null) => void;
  disabled?: boolean;
}

export function TextSetting({ label, name, value, onChange, ...rest }: SettingProps<string>): ReactNode {
  return (
    <Field label={label} name={name}>
      <TextInput {...rest} value={value ?? ''} onChange={(text) => onChange(text === '' ? null : text)} />
    </Field>
  );
}

export function SlotsSetting({
  label,
  name,
  value,
  onChange,
  disabled,
}: Omit<SettingProps<number>, 'placeholder'>): ReactNode {
  return (
    <Field label={label} name={name}>
      <TextInput
        type="number"
        min={1}
        placeholder="What fits"
        disabled={disabled}
        value={String(value ?? '')}
        onChange={(text) => onChange(text === '' ? null : Number(text))}
      />
    </Field>
  );
}
