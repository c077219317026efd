import { ArrowLeft, X } from 'lucide-react';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { IconButton } from './button.tsx';
import { Select, TextInput, type Option } from './fields.tsx';

interface ListInputProps extends Pick<ComponentProps<'input'>, 'id' | 'aria-describedby' | 'aria-invalid'> {
  value: readonly string[];
  onChange: (value: string[]) => void;
  /** Shown while the list is empty. */
  placeholder?: string;
  /** Makes it a choice among these. */
  options?: readonly Option[];
  /** The items are numbered, and can be moved. */
  ordered?: boolean;
}

/** Several items may be pasted at once. A comma inside braces belongs to a glob. */
function splitItems(text: string): string[] {
  return (text.match(/(?:\{[^}]*\}|[^,])+/g) ?? []).map((item) => item.trim()).filter((item) => item !== '');
}

/** A list of short texts. What is typed becomes an item on Enter, and when the focus leaves. */
export function ListInput({
  value,
  onChange,
  placeholder,
  options,
  ordered = false,
  ...control
}: ListInputProps): ReactNode {
  const [typed, setTyped] = useState('');
  const add = (items: string[]): void => {
    setTyped('');
    if (items.length > 0) onChange([...new Set([...value, ...items])]);
  };
  const labelOf = (item: string): string => options?.find((option) => option.value === item)?.label ?? item;
  const moveForward = (item: string, at: number): void => onChange(value.toSpliced(at, 1).toSpliced(at - 1, 0, item));
  const prompt = value.length === 0 ? placeholder : 'Add another';
  return (
    <div className="list-input">
      {value.map((item, at) => (
        <span key={`${item} ${value.indexOf(item) === at ? '' : at}`} className="list-item">
          <span className="truncate">{ordered ? `${at + 1}. ${labelOf(item)}` : labelOf(item)}</span>
          {ordered && at > 0 && (
            <IconButton
              icon={ArrowLeft}
              label={`Move ${labelOf(item)} forward`}
              onClick={() => moveForward(item, at)}
            />
          )}
          <IconButton icon={X} label={`Remove ${labelOf(item)}`} onClick={() => onChange(value.toSpliced(at, 1))} />
        </span>
      ))}
      {options ? (
        <Select
          {...control}
          value=""
          options={[
            { value: '', label: prompt ?? 'Add one' },
            ...options.filter((each) => !value.includes(each.value)),
          ]}
          onChange={(item) => add([item])}
        />
      ) : (
        <TextInput
          {...control}
          placeholder={prompt}
          value={typed}
          onChange={setTyped}
          onBlur={() => add(splitItems(typed))}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || typed === '' || event.nativeEvent.isComposing) return;
            event.preventDefault();
            add(splitItems(typed));
          }}
        />
      )}
    </div>
  );
}
