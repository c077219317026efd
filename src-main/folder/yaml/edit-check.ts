import { isDeepStrictEqual } from 'node:util';
import { nameKey } from '../files/names.ts';
import { parseYamlSyntax } from './yaml-syntax.ts';

interface Edit {
  path: readonly (string | number)[];
  value: unknown;
}

/** Keys in one letter case, and null for whatever is empty, since the readers take all of those for "unset". */
function plain(data: unknown): unknown {
  if (Array.isArray(data)) return data.length === 0 ? null : data.map(plain);
  if (!(data instanceof Map)) return data === '' ? null : (data ?? null);
  const pairs = [...data].map(([key, value]) => [nameKey(String(key)), plain(value)] as const);
  const filled = new Map(pairs.filter(([, value]) => value !== null));
  return filled.size === 0 ? null : filled;
}

function edited(data: unknown, { path: [step, ...path], value }: Edit): unknown {
  if (step === undefined) return value;
  const isList = typeof step === 'number';
  if (data !== null && !(isList ? Array.isArray(data) : data instanceof Map)) throw new Error('It has another shape.');
  if (!isList) {
    const map = new Map(data as Map<string, unknown> | null);
    return map.set(nameKey(step), edited(map.get(nameKey(step)) ?? null, { path, value }));
  }
  const list = (data ?? []) as unknown[];
  if (value === null && (path.length === 0 || step >= list.length)) return list.toSpliced(step, 1);
  if (step > list.length) throw new Error('The list is shorter.');
  return list.toSpliced(step, 1, edited(list[step] ?? null, { path, value }));
}

/** Whether `after` reads as `before` with this one edit. A value that an alias repeats elsewhere, for one, does not. */
export function hasOnlyChanged(before: string, after: string, edit: Edit): boolean {
  const read = (text: string): unknown => plain(parseYamlSyntax(text, '').value);
  try {
    return isDeepStrictEqual(read(after), plain(edited(read(before), edit)));
  } catch {
    return false;
  }
}
