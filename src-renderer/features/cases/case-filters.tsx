import type { ReactNode } from 'react';
import type { CaseRow } from '../../../src-main/workflows/cases/index.ts';
import { setParams, useParams } from '../../app/navigation/router.ts';
import { FilterBar, FilterSelect } from '../../components/controls/filter-bar.tsx';
import { formatCount } from '../../components/text/format.ts';
import { CONDITION_BADGES } from './health.tsx';
import { CATEGORY_WORDS, QUALIFICATION_BADGES } from './qualification.tsx';

interface Filter {
  param: string;
  label: string;
  /** The words for its values, in order. Without them, it offers the values that the rows have. */
  words?: Record<string, string>;
  /** It offers only the values that some case has, each with the number of cases that choosing it shows. */
  counts?: true;
  valuesOf: (row: CaseRow) => (string | null)[];
}

function wordsOf(badges: Record<string, { word: string }>): Record<string, string> {
  return Object.fromEntries(Object.entries(badges).map(([value, { word }]) => [value, word]));
}

function solveRate({ solved, counted }: CaseRow): string | null {
  if (counted === 0) return null;
  if (solved === 0) return 'none';
  return solved === counted ? 'all' : solved < counted / 2 ? 'few' : 'most';
}

const SOLVE_RATES = {
  none: 'Solved by nobody',
  few: 'Solved by under half',
  most: 'Solved by half or more',
  all: 'Solved by everybody',
};

const FILTERS: Filter[] = [
  { param: 'track', label: 'Track', valuesOf: ({ track }) => [track] },
  { param: 'arch', label: 'Architecture', valuesOf: ({ arch }) => [arch] },
  { param: 'category', label: 'Category', words: CATEGORY_WORDS, counts: true, valuesOf: ({ category }) => [category] },
  {
    param: 'unpatched',
    label: 'Build result',
    words: wordsOf(QUALIFICATION_BADGES),
    counts: true,
    valuesOf: ({ qualification }) => [qualification],
  },
  { param: 'health', label: 'Health', words: wordsOf(CONDITION_BADGES), valuesOf: ({ conditions }) => conditions },
  { param: 'rate', label: 'Solve rate', words: SOLVE_RATES, valuesOf: (row) => [solveRate(row)] },
];

type Params = ReturnType<typeof useParams>;

function filterRows(rows: CaseRow[], params: Params): CaseRow[] {
  const words = (params.text ?? '').toLowerCase().split(/\s+/);
  return rows.filter(
    (row) =>
      words.every((word) => [row.id, row.title, ...row.tags].join(' ').toLowerCase().includes(word)) &&
      FILTERS.every(({ param, valuesOf }) => !params[param] || valuesOf(row).includes(params[param])),
  );
}

export function useShown(rows: CaseRow[]): CaseRow[] {
  return filterRows(rows, useParams());
}

function optionsOf(
  { param, words, counts, valuesOf }: Filter,
  rows: CaseRow[],
  params: Params,
): { value: string; label: string }[] {
  const present = new Set(rows.flatMap(valuesOf).filter((value) => value !== null));
  if (words === undefined) return [...present].sort().map((value) => ({ value, label: value }));
  return Object.entries(words).flatMap(([value, label]) => {
    if (!counts) return { value, label };
    if (!present.has(value)) return [];
    return { value, label: `${label} (${formatCount(filterRows(rows, { ...params, [param]: value }).length)})` };
  });
}

export function CaseFilters({ rows, shown }: { rows: CaseRow[]; shown: CaseRow[] }): ReactNode {
  const params = useParams();
  return (
    <FilterBar
      noun="case"
      text={params.text ?? ''}
      onText={(text) => setParams({ text })}
      shown={shown.length}
      total={rows.length}
      onClear={() => setParams({ text: null, ...Object.fromEntries(FILTERS.map(({ param }) => [param, null])) })}
    >
      {FILTERS.map((filter) => (
        <FilterSelect
          key={filter.param}
          label={filter.label}
          value={params[filter.param]}
          options={optionsOf(filter, rows, params)}
          onChange={(value) => setParams({ [filter.param]: value })}
        />
      ))}
    </FilterBar>
  );
}
