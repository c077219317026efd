import type { Rules } from '../../../src-main/model/index.ts';
import type { RulesChange } from '../../../src-main/workflows/rules/index.ts';
import { listEdits, rowsOfDraft, type ListDraft, type ListItem, type Path, type Typed } from './list-edits.ts';

/** A setting or a list. Its track goes by id, since the track may move in the file. */
export interface Address {
  track: string | null;
  path: string[];
}

export interface ListAddress extends Address {
  columns: string[];
}

export interface RulesDraft {
  /** The hash of the file when the first change was typed. */
  base: string | null;
  settings: (Address & { value: Typed })[];
  lists: (ListAddress & { draft: ListDraft })[];
}

export const NO_DRAFT: RulesDraft = { base: null, settings: [], lists: [] };

export function isAt({ track, path }: Address): (other: Address) => boolean {
  return (other) => other.track === track && other.path.join('.') === path.join('.');
}

/** Null if the rules no longer have the track. */
function pathOf({ tracks }: Rules, { track, path }: Address): Path | null {
  const at = tracks.findIndex(({ id }) => id === track);
  return track === null ? path : at < 0 ? null : ['tracks', at, ...path];
}

function valueAt(root: unknown, path: Path | null): unknown {
  return path?.reduce<unknown>((parent, key) => (parent as Record<string, unknown> | undefined)?.[key], root);
}

function asTyped(value: unknown): Typed {
  if (Array.isArray(value)) return value.map(String);
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';
}

export function savedValue(rules: Rules, address: Address): Typed {
  return asTyped(valueAt(rules, pathOf(rules, address)));
}

export function savedRows(rules: Rules, address: ListAddress): ListItem[] {
  return ((valueAt(rules, pathOf(rules, address)) ?? []) as unknown[]).map((item, origin) => ({
    origin,
    cells: Object.fromEntries(address.columns.map((key) => [key, asTyped(valueAt(item, [key]))])),
  }));
}

/** The draft as edits to the file as it is now. */
export function editsOf(rules: Rules, { settings, lists }: RulesDraft): RulesChange['edits'] {
  const ofSettings = settings.flatMap(({ value, ...address }) => {
    const path = pathOf(rules, address);
    return path === null ? [] : { path, value: typeof value === 'string' ? value.trim() || null : value };
  });
  // Removing a track moves those after it, so the list of tracks is edited last.
  const ordered = lists.toSorted((a, b) => Number(a.track === null) - Number(b.track === null));
  const ofLists = ordered.flatMap(({ draft, ...address }) => {
    const [path, saved] = [pathOf(rules, address), savedRows(rules, address)];
    return path === null ? [] : listEdits(path, saved, rowsOfDraft(saved, draft));
  });
  return [...ofSettings, ...ofLists];
}

/** The name by which a refusal of the edited file knows a setting. The tracks that the draft removes are gone by then. */
export function fieldNameOf(rules: Rules, { lists }: RulesDraft, { track, path }: Address): string {
  if (track === null) return path.join('.');
  const list = lists.find(isAt({ track: null, path: ['tracks'] }));
  const origin = rules.tracks.findIndex(({ id }) => id === track);
  const rows = list && rowsOfDraft(savedRows(rules, list), list.draft);
  return ['tracks', rows?.findIndex((row) => row.origin === origin) ?? origin, ...path].join('.');
}
