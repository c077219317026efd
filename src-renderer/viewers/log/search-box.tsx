import { ChevronDown, ChevronUp } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { useCommands } from '../../app/commands/commands.ts';
import { IconButton } from '../../components/controls/button.tsx';
import { TextInput } from '../../components/controls/fields.tsx';
import { formatCount } from '../../components/text/format.ts';
import type { LogSearch } from './use-log-search.ts';

function describe({ rows, next, index }: LogSearch): string {
  if (rows.length === 0) return next === null ? 'No match' : 'Searching…';
  return `${formatCount(index + 1)} of ${formatCount(rows.length)}${next === null ? '' : '+'}`;
}

export function SearchBox({ search }: { search: LogSearch }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const enabled = search.rows.length > 0;
  useCommands([
    { id: 'log.search', title: 'Search the log', keys: ['Mod+f'], run: () => input.current?.select() },
    { id: 'log.next', title: 'Next match in the log', keys: ['n'], enabled, run: () => search.step(1) },
    { id: 'log.previous', title: 'Previous match in the log', keys: ['Shift+n'], enabled, run: () => search.step(-1) },
  ]);
  return (
    <>
      <TextInput
        ref={input}
        className="log-search"
        aria-label="Search the log"
        placeholder="Search the log"
        maxLength={500}
        value={search.query}
        onChange={search.setQuery}
        onKeyDown={(event) => {
          if (event.key === 'Enter') search.step(event.shiftKey ? -1 : 1);
          if (event.key === 'Escape') event.currentTarget.blur();
        }}
      />
      {search.query !== '' && (
        <>
          <span className="muted figure" role="status">
            {describe(search)}
          </span>
          <IconButton icon={ChevronUp} label="Previous match" disabled={!enabled} onClick={() => search.step(-1)} />
          <IconButton icon={ChevronDown} label="Next match" disabled={!enabled} onClick={() => search.step(1)} />
        </>
      )}
    </>
  );
}
