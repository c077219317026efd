import { SCORINGS } from '../../../src-main/model/browser.ts';
import type { Rules } from '../../../src-main/model/index.ts';
import type { Option } from '../../components/controls/fields.tsx';
import { SCORING_NAMES } from '../../components/ranking/standing.tsx';
import type { ListName, Row } from './list-edits.ts';
import { textAt } from './store.ts';

interface ListColumn {
  key: string;
  label: string;
  unset?: string;
  choices?: Option[];
  /** Cases and entries depend on it. */
  fixedInUse?: boolean;
}

export interface List {
  name: ListName;
  title: string;
  noun: string;
  explanation: string;
  columns: ListColumn[];
}

export const LISTS: List[] = [
  {
    name: 'tracks',
    title: 'Tracks',
    noun: 'track',
    explanation: 'A track that a case or an entry names keeps its id and its scoring. Its name can always change.',
    columns: [
      { key: 'id', label: 'Id', fixedInUse: true },
      { key: 'name', label: 'Name', unset: 'Its id' },
      {
        key: 'scoring',
        label: 'Scoring',
        choices: SCORINGS.map((value) => ({ value, label: SCORING_NAMES[value] })),
        fixedInUse: true,
      },
    ],
  },
  {
    name: 'models',
    title: 'Models',
    noun: 'model',
    explanation:
      'Agents may call only these, and the first is their default. Prices are in USD for a million tokens. Your endpoint and key go on the Agents screen.',
    columns: [
      { key: 'name', label: 'Name', unset: 'As the endpoint knows it' },
      { key: 'input_usd_per_million', label: 'Input price', unset: 'None' },
      { key: 'output_usd_per_million', label: 'Output price', unset: 'None' },
    ],
  },
];

export function savedRows(rules: Rules, { name, columns }: List): Row[] {
  return rules[name].map((item, origin) => ({
    origin,
    cells: Object.fromEntries(columns.map(({ key }) => [key, textAt(item, [key])])),
  }));
}
