import { Plus, X } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import type { FormCard } from '../../../src-main/model/index.ts';
import { Button, IconButton } from '../../components/controls/button.tsx';
import { Select, TextInput } from '../../components/controls/fields.tsx';
import { Card } from '../../components/layout/page.tsx';
import { ProblemNotice } from '../../components/layout/states.tsx';
import { optionsOf } from './choices.ts';
import type { ListItem } from './list-edits.ts';
import { useRows, type CardProps } from './store.ts';

/** These cells hold a phrase, and the others a word. */
const SHARES: Record<string, number> = { 'tracks.name': 2.4, 'tracks.scoring': 1.8 };

interface Props extends CardProps {
  card: FormCard;
  list: string;
  noun: string;
}

export function ListCard({ saved, problemAt, card, list: name, noun }: Props): ReactNode {
  const { title, explanation } = card;
  const columns = card.fields.map((field) => ({ ...field, key: field.path.join('.'), options: optionsOf(field) }));
  const { before, rows, setRows } = useRows(saved, {
    track: null,
    path: [name],
    columns: columns.map(({ key }) => key),
  });
  const widths = columns.map(({ key }) => `minmax(0, ${SHARES[`${name}.${key}`] ?? 1}fr)`);
  const blank = Object.fromEntries(columns.map(({ key, choices }) => [key, choices?.[0] ?? '']));

  const line = (row: ListItem, at: number): ReactNode => {
    const old = row.origin === null ? undefined : before[row.origin]?.cells;
    const isInUse = name === 'tracks' && saved.tracksInUse.includes(String(old?.id ?? ''));
    const problems = columns.map(({ key, label }) => problemAt({ track: null, path: [name, String(at), key] }, label));
    return (
      <div key={at} className="rules-row" role="group" aria-label={`${noun} ${at + 1}`}>
        {columns.map(({ key, label, unset, options, fixedInUse = false }, column) => {
          const control = {
            'aria-label': label,
            disabled: isInUse && fixedInUse,
            'aria-invalid': problems[column] !== null,
            value: String(row.cells[key] ?? ''),
            onChange: (text: string) => setRows(rows.with(at, { ...row, cells: { ...row.cells, [key]: text } })),
          };
          return (
            <div key={key} className="field" data-changed={control.value !== (old?.[key] ?? '')}>
              {options.length > 0 ? (
                <Select options={options} {...control} />
              ) : (
                <TextInput
                  placeholder={unset}
                  autoFocus={column === 0 && old === undefined && control.value === ''}
                  {...control}
                />
              )}
            </div>
          );
        })}
        <IconButton
          icon={X}
          label={`Remove this ${noun}`}
          disabled={isInUse}
          onClick={() => setRows(rows.toSpliced(at, 1))}
        />
        <ProblemNotice problem={problems.find((problem) => problem !== null) ?? null} />
      </div>
    );
  };
  const add = (
    <Button icon={Plus} onClick={() => setRows([...rows, { origin: null, cells: blank }])}>
      Add a {noun}
    </Button>
  );
  return (
    <Card title={title} actions={add}>
      <p className="muted">{explanation}</p>
      {rows.length > 0 && (
        <div className="rules-rows" style={{ '--columns': widths.join(' ') } as CSSProperties}>
          <div className="rules-row" aria-hidden>
            {columns.map(({ key, label }) => (
              <span key={key}>{label}</span>
            ))}
          </div>
          {rows.map(line)}
        </div>
      )}
    </Card>
  );
}
