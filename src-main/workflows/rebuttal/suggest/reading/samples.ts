// A reader takes what all tests have in one place, since only together do they show what that is. It gives one
// value for each sample, in order.
import { groupBy } from '../../../../lib/index.ts';
import type { Group, Value } from '../space/value.ts';

export type Reader<Sample> = (samples: readonly Sample[], role: string) => Value[];
type Spelling = Omit<Group, 'kind' | 'role' | 'items'>;

export const areAlike = <Sample>(samples: readonly Sample[], key: (sample: Sample) => unknown): boolean =>
  new Set(samples.map(key)).size <= 1;

/** The rows are equally long, and each column has a role of its own. */
export function readRecords<Cell>(
  rows: readonly Cell[][],
  role: string,
  read: Reader<Cell>,
  spelling: Spelling = {},
): Group[] {
  const columns = (rows[0] ?? []).map((_, at) =>
    read(
      rows.flatMap((row) => row.slice(at, at + 1)),
      `${role}/${at}`,
    ),
  );
  return joinColumns(columns, rows.length, role, spelling);
}

export function joinColumns(
  columns: readonly Value[][],
  count: number,
  role: string,
  spelling: Spelling = {},
): Group[] {
  return Array.from({ length: count }, (_, at) => ({
    kind: 'record',
    role,
    items: columns.flatMap((column) => column[at] ?? []),
    ...spelling,
  }));
}

/** The items of all rows are read together. */
export function readLists<Item>(
  rows: readonly Item[][],
  role: string,
  read: Reader<Item>,
  spelling: Spelling = {},
): Group[] {
  const all = rows.flatMap((row) => row);
  const items = all.length === 0 ? [] : read(all, `${role}/*`);
  let end = 0;
  return rows.map(({ length }) => ({ kind: 'list', role, items: items.slice(end, (end += length)), ...spelling }));
}

/** Samples of each variant are read apart from the others. */
export function readVariants<Sample>(
  samples: readonly Sample[],
  role: string,
  variantOf: (sample: Sample) => string,
  read: Reader<Sample>,
): Value[] {
  const groups = [...groupBy(samples, variantOf)];
  const values = new Map(groups.map(([variant, group], at) => [variant, read(group, `${role}/${at}`).reverse()]));
  return samples.flatMap((sample) => values.get(variantOf(sample))?.pop() ?? []);
}

export const readWords: Reader<string> = (texts, role) => texts.map((text) => ({ kind: 'word', role, text }));

/** Puts the same text around each value. */
export function wrap(values: readonly Value[], role: string, spelling: Spelling): Group[] {
  return values.map((value) => ({ kind: 'record', role, items: [value], ...spelling }));
}
