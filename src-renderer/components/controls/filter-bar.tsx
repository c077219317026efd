import { Search } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { useCommands } from '../../app/commands/commands.ts';
import { formatCount, plural } from '../text/format.ts';
import { Button } from './button.tsx';
import { Select, TextInput, type Option } from './fields.tsx';

interface FilterBarProps {
  /** What one row is, such as `case`. */
  noun: string;
  nouns?: string;
  text: string;
  onText: (text: string) => void;
  shown: number;
  total: number;
  /** Resets every filter. */
  onClear: () => void;
  children?: ReactNode;
}

export function FilterBar({
  noun,
  nouns = `${noun}s`,
  text,
  onText,
  shown,
  total,
  onClear,
  children,
}: FilterBarProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useCommands([{ id: 'filter', title: `Filter ${nouns}`, keys: ['/'], run: () => input.current?.select() }]);
  return (
    <div className="filter-bar" role="search" aria-label={nouns}>
      <div className="filter-search">
        <Search />
        <TextInput
          ref={input}
          aria-label={`Filter ${nouns}`}
          placeholder={`Filter ${nouns}`}
          value={text}
          onChange={onText}
          onKeyDown={(event) => {
            if (event.key === 'Escape') onText('');
            if (event.key === 'Escape' || event.key === 'Enter') event.currentTarget.blur();
          }}
        />
        <kbd aria-hidden>/</kbd>
      </div>
      {children}
      <span className="filter-count figure" role="status">
        {plural(shown, noun, nouns)}
        {shown < total && ` · ${formatCount(total - shown)} hidden`}
      </span>
      {shown < total && (
        <Button variant="ghost" onClick={onClear}>
          Clear
        </Button>
      )}
    </div>
  );
}

interface FilterSelectProps {
  /** Such as `Track`; the first choice reads "Any track". */
  label: string;
  value: string | undefined;
  options: readonly (Option | string)[];
  /** Gets the empty string for "any". */
  onChange: (value: string) => void;
}

export function FilterSelect({ label, value = '', options, onChange }: FilterSelectProps): ReactNode {
  const choices = options.map((option) => (typeof option === 'string' ? { value: option, label: option } : option));
  // A link may carry a value that no row has any more; it still has to show as the filter in force.
  if (value !== '' && !choices.some((choice) => choice.value === value)) choices.push({ value, label: value });
  const any = { value: '', label: `Any ${label.toLowerCase()}` };
  return (
    <Select
      aria-label={label}
      data-active={value !== ''}
      value={value}
      options={[any, ...choices]}
      onChange={onChange}
    />
  );
}
