import { Plus, Search, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { PatternMatches } from '../../../src-main/workflows/rules/index.ts';
import { usePostedResource } from '../../app/api/resource.ts';
import { withLabels } from '../../app/forms/field-words.ts';
import { href } from '../../app/navigation/router.ts';
import { Button, IconButton } from '../../components/controls/button.tsx';
import { Field, Select, TextInput } from '../../components/controls/fields.tsx';
import { ListInput } from '../../components/controls/list-input.tsx';
import { Card } from '../../components/layout/page.tsx';
import { ProblemNotice } from '../../components/layout/states.tsx';
import { PlainTable } from '../../components/tables/plain-table.tsx';
import type { Column } from '../../components/tables/table.tsx';
import { plural } from '../../components/text/format.ts';
import { PlainText } from '../../viewers/plain-text.tsx';
import { isSame, type Cells, type Typed } from './list-edits.ts';
import { rulesApi, useRows, type CardProps } from './store.ts';

const PATH = ['audit', 'patterns'];
const BLANK: Cells = { id: '', match: '', on: '', paths: [], severity: '', message: '' };
const SIDES = [
  { value: 'added', label: 'Added lines' },
  { value: 'removed', label: 'Removed lines' },
];
const SEVERITIES = [
  { value: 'review', label: 'Ask for a review' },
  { value: 'reject', label: 'Reject the patch' },
];
const COLUMNS: Column<PatternMatches['first'][number]>[] = [
  {
    title: 'Patch',
    cell: ({ team, case: id }) => <a href={href('run', { team, case: id })}>{`${team} on ${id}`}</a>,
  },
  { title: 'Place', cell: ({ path, line }) => <PlainText text={line === null ? path : `${path}:${line}`} /> },
  {
    title: 'Line',
    cell: ({ text }) => (
      <code>
        <PlainText text={text} />
      </code>
    ),
  },
];

function Matches({ matches: { searched, matched, teams, first } }: { matches: PatternMatches }): ReactNode {
  const cut = first.length < matched ? ` The first ${first.length} are listed.` : '';
  return (
    <>
      <p role="status">
        It matches {matched} of {plural(searched, 'patch', 'patches')}
        {matched > 0 && `, from ${plural(teams, 'team')}`}.{cut}
      </p>
      {matched > 0 && (
        <PlainTable label="Matches" columns={COLUMNS} rows={first} rowKey={(row) => JSON.stringify(row)} />
      )}
    </>
  );
}

interface PatternProps extends Pick<CardProps, 'problemAt'> {
  track: string;
  at: number;
  cells: Cells;
  onChange: (cells: Cells) => void;
  onRemove: () => void;
}

function Pattern({ track, at, cells, problemAt, onChange, onRemove }: PatternProps): ReactNode {
  const paths = Array.isArray(cells.paths) ? cells.paths : [];
  const search = {
    track,
    match: String(cells.match),
    on: cells.on === 'removed' ? 'removed' : 'added',
    paths,
  } as const;
  // Matches are shown only while they are those of what is typed.
  const [asked, setAsked] = useState<typeof search | null>(null);
  const matches = usePostedResource(rulesApi.matches, isSame(asked, search) ? { json: search } : null, { live: false });
  const set =
    (key: string) =>
    (value: Typed): void =>
      onChange({ ...cells, [key]: value });
  const field = (key: string, label: string): Pick<Parameters<typeof Field>[0], 'label' | 'problem'> => ({
    label,
    problem: problemAt({ track, path: [...PATH, String(at), key] }, label),
  });
  const expression = field('match', 'Regular expression');
  return (
    <div className="rules-pattern stack" role="group" aria-label={`pattern ${at + 1}`}>
      <div className="rules-grid">
        <Field {...field('id', 'Name')}>
          <TextInput placeholder="Such as no-sleep" value={String(cells.id)} onChange={set('id')} />
        </Field>
        <Field {...field('on', 'Searches')}>
          <Select options={SIDES} value={search.on} onChange={set('on')} />
        </Field>
        <Field {...field('severity', 'On a match')}>
          <Select options={SEVERITIES} value={String(cells.severity) || 'review'} onChange={set('severity')} />
        </Field>
        <div data-wide>
          <Field {...expression}>
            <TextInput className="mono" placeholder="Such as \bsleep\(" value={search.match} onChange={set('match')} />
          </Field>
        </div>
        <div data-wide>
          <Field {...field('paths', 'In files')}>
            <ListInput placeholder="All, or globs such as **/*.c" value={paths} onChange={set('paths')} />
          </Field>
        </div>
        <div data-wide>
          <Field {...field('message', 'Message')}>
            <TextInput placeholder="The line that matches" value={String(cells.message)} onChange={set('message')} />
          </Field>
        </div>
      </div>
      <div className="row">
        <Button
          icon={Search}
          busy={matches.loading}
          disabled={search.match === '' || Boolean(expression.problem)}
          onClick={() => (isSame(asked, search) ? matches.reload() : setAsked(search))}
        >
          Show what it matches
        </Button>
        <span className="spacer" />
        <IconButton icon={X} label="Remove this pattern" onClick={onRemove} />
      </div>
      <ProblemNotice
        problem={matches.problem && withLabels(matches.problem, [{ name: 'match', label: expression.label }])}
      />
      {matches.data && <Matches matches={matches.data} />}
    </div>
  );
}

export function PatternsCard({ saved, problemAt, track }: CardProps & { track: string }): ReactNode {
  const { rows, setRows } = useRows(saved, { track, path: PATH, columns: Object.keys(BLANK) });
  const add = (
    <Button icon={Plus} onClick={() => setRows([...rows, { origin: null, cells: BLANK }])}>
      Add a pattern
    </Button>
  );
  return (
    <Card title="Audit patterns" actions={add}>
      <p className="muted">The track's own rules. Each searches the lines that a patch changes.</p>
      {rows.map((row, at) => (
        <Pattern
          key={at}
          {...{ track, at, problemAt }}
          cells={row.cells}
          onChange={(cells) => setRows(rows.with(at, { ...row, cells }))}
          onRemove={() => setRows(rows.toSpliced(at, 1))}
        />
      ))}
    </Card>
  );
}
