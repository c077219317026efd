import type { RulesChange } from '../../../src-main/workflows/rules/index.ts';

export type Path = RulesChange['edits'][number]['path'];
export type Typed = string | string[];
export type Cells = Record<string, Typed>;

/** An item of a list in competition.yaml, as typed. */
export interface ListItem {
  /** Its place in the saved list; null for a new one. */
  origin: number | null;
  /** The first cell names the item. */
  cells: Cells;
}

/** What was done to a list, by the items' names, so that it still fits when the file has changed meanwhile. */
export interface ListDraft {
  changed: Record<string, Cells>;
  removed: string[];
  added: Cells[];
}

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Two patterns may have one name, so the key counts them. */
function keysOf(saved: readonly ListItem[]): string[] {
  const names = saved.map(({ cells }) => String(Object.values(cells)[0]));
  return names.map((name, at) => `${names.slice(0, at).filter((other) => other === name).length} ${name}`);
}

export function draftOfRows(saved: readonly ListItem[], rows: readonly ListItem[]): ListDraft {
  const draft: ListDraft = { changed: {}, removed: [], added: [] };
  keysOf(saved).forEach((key, at) => {
    const row = rows.find(({ origin }) => origin === at);
    const changed = Object.entries(row?.cells ?? {}).filter(([name, cell]) => !isSame(cell, saved[at]?.cells[name]));
    if (row === undefined) draft.removed.push(key);
    else if (changed.length > 0) draft.changed[key] = Object.fromEntries(changed);
  });
  return { ...draft, added: rows.flatMap(({ origin, cells }) => (origin === null ? [cells] : [])) };
}

export function rowsOfDraft(saved: readonly ListItem[], draft: ListDraft | undefined): ListItem[] {
  const { changed = {}, removed = [], added = [] } = draft ?? {};
  const kept = keysOf(saved).flatMap((key, origin) =>
    removed.includes(key) ? [] : { origin, cells: { ...saved[origin]?.cells, ...changed[key] } },
  );
  return [...kept, ...added.map((cells) => ({ origin: null, cells }))];
}

/** Spaces at the ends count only in a pattern's expression. */
function tidy(key: string, typed: Typed): Typed {
  return typeof typed === 'string' && key !== 'match' ? typed.trim() : typed;
}

/** Edits items where they stand, so that their comments and their other keys stay with them. */
export function listEdits(list: Path, saved: readonly ListItem[], rows: readonly ListItem[]): RulesChange['edits'] {
  const isFilled = ({ cells }: ListItem): boolean => Object.entries(cells).some((cell) => tidy(...cell).length > 0);
  const added = rows.filter((row) => row.origin === null && isFilled(row));
  const changes = rows.flatMap((row) => {
    if (row.origin === null && !added.includes(row)) return [];
    const at = row.origin ?? saved.length + added.indexOf(row);
    return Object.entries(row.cells).flatMap(([key, typed], column) => {
      const value = tidy(key, typed);
      const old = saved[at]?.cells[key];
      if (old === undefined ? value.length === 0 : isSame(value, old)) return [];
      // An emptied first column is sent as empty text, which is refused. Deleting that key could delete the whole item.
      return { path: [...list, at, key], value: value.length === 0 && column > 0 ? null : value };
    });
  });
  const removals = saved.flatMap((_, at) =>
    rows.some(({ origin }) => origin === at) ? [] : { path: [...list, at], value: null },
  );
  return [...changes, ...removals.reverse()];
}
