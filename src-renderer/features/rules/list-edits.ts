import type { RulesChange } from '../../../src-main/workflows/rules/index.ts';

export type ListName = 'tracks' | 'models';

/** An item of a list in competition.yaml, as typed. */
export interface ListItem {
  /** Its place in the saved list; null for a new one. */
  origin: number | null;
  cells: Record<string, string>;
}

/** Edits items where they stand, so that their comments and their other keys stay with them. */
export function listEdits(list: ListName, saved: readonly ListItem[], rows: readonly ListItem[]): RulesChange['edits'] {
  const isFilled = ({ cells }: ListItem): boolean => Object.values(cells).some((text) => text.trim() !== '');
  const added = rows.filter((row) => row.origin === null && isFilled(row));
  const changes = rows.flatMap((row) => {
    if (row.origin === null && !added.includes(row)) return [];
    const at = row.origin ?? saved.length + added.indexOf(row);
    return Object.entries(row.cells).flatMap(([key, typed], column) => {
      const text = typed.trim();
      if (text === (saved[at]?.cells[key] ?? '')) return [];
      // An emptied first column is sent as empty text, which is refused. Deleting that key could delete the whole item.
      return { path: [list, at, key], value: text === '' && column > 0 ? null : text };
    });
  });
  const removals = saved.flatMap((_, at) =>
    rows.some(({ origin }) => origin === at) ? [] : { path: [list, at], value: null },
  );
  return [...changes, ...removals.reverse()];
}
