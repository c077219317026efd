import { setNumber } from './numbers.ts';
import type { Roles } from './roles.ts';
import { isList, isNumber, sizeOf, type Group, type Value } from './value.ts';

const MOST_LISTS = 4;
const MOST_NUMBERS = 6;
const PIECES = 6;

/** Changes the parts of a copy in place, and returns the list that it shortened, if any. */
export type Simplification = (parts: readonly Value[]) => Group | null;

function shortenings(list: Group, at: number): Simplification[] {
  const { length } = list.items;
  const [half, piece] = [Math.ceil(length / 2), Math.ceil(length / PIECES)];
  const cuts: [number, number][] = [
    [1, length],
    [2, length],
    [half, length],
    [0, half],
    ...Array.from({ length: PIECES }, (_, nth): [number, number] => [nth * piece, piece]),
  ];
  return cuts.map(([start, count]) => (parts) => {
    const copy = parts.filter(isList)[at] ?? null;
    copy?.items.splice(start, count);
    return copy;
  });
}

/** Ways to make an input with these parts a step simpler. */
export function simplificationsOf(parts: readonly Value[], roles: Roles): Simplification[] {
  const numbers = parts.filter(isNumber);
  const ofNumbers =
    (change: (value: number, number: Value) => number, only?: number): Simplification =>
    (copies) => {
      for (const [at, number] of copies.filter(isNumber).entries())
        if (only === undefined || at === only) setNumber(number, change(sizeOf(number), number), roles.of(number));
      return null;
    };
  // Ranks keep the order and the signs, which is often all that a fault depends on.
  const magnitudes = [...new Set([0, ...numbers.map(sizeOf).map(Math.abs)])].sort((a, b) => a - b);
  const ofOne = [
    (_: number, number: Value): number => Math.min(Math.max(0, roles.of(number).least), roles.of(number).most),
    (value: number): number => Math.trunc(value / 2),
  ];
  return [
    ...parts.filter(isList).slice(0, MOST_LISTS).flatMap(shortenings),
    ofNumbers((value) => Math.sign(value) * magnitudes.indexOf(Math.abs(value))),
    ofNumbers((value) => Math.trunc(value / 10)),
    ...numbers.slice(0, MOST_NUMBERS).flatMap((_, at) => ofOne.map((change) => ofNumbers(change, at))),
  ];
}
