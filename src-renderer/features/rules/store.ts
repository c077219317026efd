import { create } from 'zustand';
import type routes from '../../../src-main/api/routes/rules.ts';
import type { FormCard, Rules } from '../../../src-main/model/index.ts';
import type { RulesChange } from '../../../src-main/workflows/rules/index.ts';
import { client } from '../../app/api/client.ts';
import type { ListName, ListItem } from './list-edits.ts';

export const rulesApi = client<typeof routes>('rules');

export interface SavedRules {
  rules: Rules;
  base: string;
  frozen: boolean;
  form: FormCard[];
  tracksInUse: string[];
}

export type Path = RulesChange['edits'][number]['path'];

interface Typed {
  path: Path;
  text: string;
  list: boolean;
}

interface Draft {
  base: string | null;
  typed: ReadonlyMap<string, Typed>;
  lists: Partial<Record<ListName, ListItem[]>>;
}

export const NO_DRAFT: Draft = { base: null, typed: new Map(), lists: {} };

/** Unsaved edits, with the hash of the file that they were made on. They are kept while another screen is open. */
export const useDraft = create<Draft>(() => NO_DRAFT);

export function discardDraft(): void {
  useDraft.setState(NO_DRAFT);
}

function draftOver(base: string): Draft {
  const draft = useDraft.getState();
  return draft.base === base ? draft : { ...NO_DRAFT, base };
}

export function typeRows(base: string, list: ListName, rows: ListItem[]): void {
  const draft = draftOver(base);
  useDraft.setState({ ...draft, lists: { ...draft.lists, [list]: rows } });
}

/** Typing the saved value again is no change. */
export function typeSetting(base: string, entry: Typed, saved: string): void {
  const draft = draftOver(base);
  const typed = new Map(draft.typed);
  if (entry.text === saved) typed.delete(entry.path.join('.'));
  else typed.set(entry.path.join('.'), entry);
  useDraft.setState({ ...draft, typed });
}

export function editsOf(typed: ReadonlyMap<string, Typed>): RulesChange['edits'] {
  return [...typed.values()].map(({ path, text, list }) => {
    const items = text.split(',').map((item) => item.trim());
    return { path, value: list ? items.filter((item) => item !== '') : text.trim() || null };
  });
}

export function textAt(root: unknown, path: Path): string {
  const value = path.reduce<unknown>((parent, key) => (parent as Record<string, unknown> | undefined)?.[key], root);
  if (Array.isArray(value)) return value.join(', ');
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';
}

/** The items of a list as they are saved, with a cell for each of the card's fields. */
export function savedRows(rules: Rules, list: ListName, { fields }: FormCard): ListItem[] {
  return rules[list].map((item, origin) => ({
    origin,
    cells: Object.fromEntries(fields.map(({ path }) => [path.join('.'), textAt(item, path)])),
  }));
}
