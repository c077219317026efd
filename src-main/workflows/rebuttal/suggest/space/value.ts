// An input, or the arguments of a call, as a tree. All texts are Latin-1, which holds any bytes.
// Values with the same `role` stand in the same place in their tests, such as "an item of the second line's list".
// The role of a part begins with the role of the whole and a slash.

export interface Atom {
  /** A `word` is only ever replaced by another word that a test has in that role. */
  kind: 'number' | 'character' | 'word';
  role: string;
  text: string;
}

export interface Group {
  /** A record has a fixed number of parts, each with a role of its own. A list may grow, shrink and be reordered. */
  kind: 'record' | 'list';
  role: string;
  items: Value[];
  open?: string;
  separator?: string;
  close?: string;
  /** Replaces `close` after a single item, as in Python's `(1,)`. */
  closeSingle?: string;
  /** The item that tells the program where the list ends, and so may not be in the list. */
  sentinel?: string;
}

export type Value = Atom | Group;

export const isGroup = (value: Value): value is Group => 'items' in value;
export const isList = (value: Value): value is Group & { kind: 'list' } => value.kind === 'list';
export const isNumber = (value: Value): value is Atom & { kind: 'number' } => value.kind === 'number';

export function render(value: Value): string {
  if (!isGroup(value)) return value.text;
  const { open = '', separator = '', close = '', closeSingle = close, items } = value;
  return open + items.map(render).join(separator) + (items.length === 1 ? closeSingle : close);
}

export function copyOf<Copied extends Value>(value: Copied): Copied {
  return isGroup(value) ? { ...value, items: value.items.map(copyOf) } : { ...value };
}

/** Visits in reading order. `visit` may replace a group's items before they are visited. */
function walk(value: Value, visit: (value: Value) => void): void {
  visit(value);
  if (isGroup(value)) for (const item of value.items) walk(item, visit);
}

export function partsOf(root: Value): Value[] {
  const parts: Value[] = [];
  walk(root, (part) => parts.push(part));
  return parts;
}

/** A number's value, or a list's length. */
export function sizeOf(value: Value): number {
  return isGroup(value) ? value.items.length : Number(value.text);
}

/**
 * Visits each number and list, with the latest number or list of each role before it. A list begins afresh: what was
 * inside an earlier list of its role is forgotten.
 */
export function walkSizes(root: Value, visit: (value: Value, earlier: ReadonlyMap<string, Value>) => void): void {
  const earlier = new Map<string, Value>();
  walk(root, (value) => {
    if (!isList(value) && !isNumber(value)) return;
    if (isList(value)) for (const role of earlier.keys()) if (role.startsWith(`${value.role}/`)) earlier.delete(role);
    visit(value, earlier);
    earlier.set(value.role, value);
  });
}
