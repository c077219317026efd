import { mapNumbers, numbersOf, parseShape, renderShape, type Shape } from './shape.ts';

export const MOST_SIMPLER = 24;

function magnitude(text: string): number {
  return numbersOf(parseShape(text)).reduce((sum, value) => sum + Math.abs(value), 0);
}

function compareSimplicity(a: string, b: string): number {
  return a.length - b.length || magnitude(a) - magnitude(b);
}

function shorter(shape: Shape): Shape[] {
  const { items } = shape;
  const size = Math.ceil(items.length / 6);
  const starts = Array.from({ length: Math.ceil(items.length / size) }, (_, at) => at * size);
  const half = Math.ceil(items.length / 2);
  return [
    [...new Set(items)],
    items.slice(0, 1),
    items.slice(0, 2),
    items.slice(0, half),
    items.slice(half),
    ...starts.map((start) => items.toSpliced(start, size)),
  ]
    .filter((kept) => kept.length > 0)
    .map((kept) => ({ ...shape, items: kept }));
}

function smaller(shape: Shape): Shape[] {
  const all = numbersOf(shape);
  // Ranks keep the order and the signs, which is often all that a fault depends on.
  const ranks = new Map(
    [...new Set([0, ...all.map(Math.abs)])].sort((a, b) => a - b).map((value, rank) => [value, rank]),
  );
  const changes = [() => 0, (value: number) => Math.trunc(value / 2)];
  return [
    mapNumbers(shape, (value) => Math.sign(value) * (ranks.get(Math.abs(value)) ?? value)),
    mapNumbers(shape, (value) => Math.trunc(value / 10)),
    ...all
      .slice(0, 6)
      .flatMap((_, target) =>
        changes.map((change) => mapNumbers(shape, (value, at) => (at === target ? change(value) : value))),
      ),
  ];
}

/** Inputs that are a step simpler, the simplest first. */
export function simplerThan(text: string): string[] {
  const shape = parseShape(text);
  return [...new Set([...shorter(shape), ...smaller(shape)].map(renderShape))]
    .filter((other) => compareSimplicity(other, text) < 0)
    .sort(compareSimplicity)
    .slice(0, MOST_SIMPLER);
}
