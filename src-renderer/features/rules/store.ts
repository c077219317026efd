import { create } from 'zustand';
import type routes from '../../../src-main/api/routes/rules.ts';
import type { RulesChange } from '../../../src-main/phases/edit-rules.ts';
import { client } from '../../app/client.ts';

export const rulesApi = client<typeof routes>('rules');

export type Path = RulesChange['edits'][number]['path'];

interface Typed {
  path: Path;
  text: string;
  list: boolean;
}

/** What has been typed and not yet saved, and the file that it was typed over. It outlives a visit to another screen. */
export const useDraft = create<{ base: string | null; typed: ReadonlyMap<string, Typed> }>(() => ({
  base: null,
  typed: new Map(),
}));

export function discardDraft(): void {
  useDraft.setState({ base: null, typed: new Map() });
}

/** Typing the saved value again is no change. */
export function typeSetting(base: string, entry: Typed, saved: string): void {
  useDraft.setState((draft) => {
    const typed = new Map(draft.base === base ? draft.typed : []);
    if (entry.text === saved) typed.delete(entry.path.join('.'));
    else typed.set(entry.path.join('.'), entry);
    return { base, typed };
  });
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
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}
