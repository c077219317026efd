import { cloneElement, useId, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import type { Problem } from '../../../src-main/lib/index.ts';
import { clearFieldProblem, useFieldProblem } from '../../app/forms/field-problem.ts';
import { ProblemText } from '../layout/states.tsx';
import './controls.css';

interface FieldProps {
  label: string;
  /** Its key in the request, by which a refusal finds it. By default the label in lower case. */
  name?: string;
  hint?: ReactNode;
  /** A problem that no action has met, such as that of a preview. */
  problem?: Problem | null;
  /** One control. */
  children: ReactElement<Pick<ComponentProps<'input'>, 'id' | 'aria-describedby' | 'aria-invalid'>>;
}

export function Field({ label, name = label.toLowerCase(), hint, problem, children }: FieldProps): ReactNode {
  const id = useId();
  const refused = useFieldProblem(id, { name, label });
  const error = refused ?? problem;
  const note = error ? <ProblemText problem={error} /> : hint;
  return (
    <div className="field" onInput={refused ? clearFieldProblem : undefined}>
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, {
        id,
        'aria-describedby': note ? `${id}-note` : undefined,
        'aria-invalid': Boolean(error),
      })}
      {note && (
        <p id={`${id}-note`} role={error ? 'alert' : undefined} className="toned" data-tone={error ? 'bad' : 'neutral'}>
          {note}
        </p>
      )}
    </div>
  );
}

type Controlled<Tag extends 'input' | 'textarea' | 'select', Value> = Omit<
  ComponentProps<Tag>,
  'value' | 'onChange'
> & {
  value: Value;
  onChange: (value: Value) => void;
};

export function TextInput({ onChange, className = '', ...rest }: Controlled<'input', string>): ReactNode {
  return (
    <input
      className={`input ${className}`}
      spellCheck={false}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}

export function TextArea({ onChange, className = '', ...rest }: Controlled<'textarea', string>): ReactNode {
  return (
    <textarea
      className={`input ${className}`}
      rows={4}
      spellCheck={false}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}

export interface Option<Value extends string = string> {
  value: Value;
  label: string;
}

export function Select<Value extends string>({
  options,
  onChange,
  ...rest
}: Controlled<'select', Value> & { options: readonly Option<Value>[] }): ReactNode {
  return (
    <select className="input" onChange={(event) => onChange(event.target.value as Value)} {...rest}>
      {options.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function Checkbox({
  label,
  value,
  onChange,
  ...rest
}: Controlled<'input', boolean> & { label: ReactNode }): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.target.checked)} {...rest} />
      {label}
    </label>
  );
}

interface SegmentedProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly Option<Value>[];
  onChange: (value: Value) => void;
}

/** A choice among a few views. */
export function Segmented<Value extends string>({ label, value, options, onChange }: SegmentedProps<Value>): ReactNode {
  return (
    <div className="segmented" role="group" aria-label={label}>
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.label}
        </button>
      ))}
    </div>
  );
}
