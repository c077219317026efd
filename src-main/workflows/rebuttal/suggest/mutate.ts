import { compareNatural, hashValue } from '../../../lib/index.ts';
import { mapNumbers, NUMBER, numbersOf, renderShape, type Shape } from './shape.ts';

const MOST_ITEMS = 2000;
const BOUNDARIES = [
  0,
  1,
  2,
  9,
  10,
  99,
  100,
  127,
  128,
  255,
  256,
  1000,
  32_767,
  65_536,
  1e6,
  1e9,
  2 ** 31 - 1,
  2 ** 31,
  2 ** 32,
];

/** The same seed gives the same numbers on every machine. */
export class Dice {
  private readonly seed: unknown;
  private rolls = 0;

  constructor(seed: unknown) {
    this.seed = seed;
  }

  /** From 0 up to, but not including, `sides`. */
  roll(sides: number): number {
    return parseInt(hashValue([this.seed, this.rolls++]).slice(0, 12), 16) % Math.max(1, sides);
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[this.roll(items.length)];
    if (item === undefined) throw new Error('There is nothing to pick from.');
    return item;
  }
}

type Mutation = (shape: Shape, dice: Dice, seeds: readonly Shape[]) => Shape;

function ofItems(change: (items: string[], dice: Dice, seeds: readonly Shape[]) => string[]): Mutation {
  return (shape, dice, seeds) => {
    const items = change(shape.items, dice, seeds).slice(0, MOST_ITEMS);
    return items.length === 0 ? shape : { ...shape, items };
  };
}

function ofOneItem(change: (item: string, dice: Dice) => string): Mutation {
  return ofItems((items, dice) => {
    const target = dice.roll(items.length);
    return items.map((item, at) => (at === target ? change(item, dice) : item));
  });
}

function ofOneNumber(change: (value: number, dice: Dice, all: number[]) => number): Mutation {
  return (shape, dice) => {
    const all = numbersOf(shape);
    const target = dice.roll(all.length);
    return mapNumbers(shape, (value, at) => (at === target ? change(value, dice, all) : value));
  };
}

const NUMBERS: Mutation[] = [
  ofOneNumber((value, dice) => value + dice.pick([-1, 1])),
  ofOneNumber((value) => -value),
  ofOneNumber((value, dice) => value * dice.pick([2, 3, 10, 100])),
  ofOneNumber((_, dice) => dice.pick(BOUNDARIES) * dice.pick([1, 1, -1])),
  ofOneNumber((_, dice, all) => dice.pick(all)),
  ofOneNumber((_, dice, all) => all.reduce((a, b) => Math.max(a, b)) + dice.roll(2)),
  ofOneNumber((_, dice, all) => all.reduce((a, b) => Math.min(a, b)) - dice.roll(2)),
  (shape) => mapNumbers(shape, (value) => -value),
  (shape) => mapNumbers(shape, (value) => -Math.abs(value) - 1),
  (shape, dice) => mapNumbers(shape, () => dice.roll(9) - 4),
  (shape, dice) => mapNumbers(shape, (value) => dice.roll(4 * Math.ceil(Math.abs(value)) + 2)),
];

const LENGTHS: Mutation[] = [
  ofItems((items, dice) => items.toSpliced(dice.roll(items.length), 1)),
  ofItems((items, dice) => items.slice(0, 1 + dice.roll(2))),
  ofItems((items, dice) => items.toSpliced(dice.roll(items.length + 1), 0, dice.pick(items))),
  ofItems((items, dice) => Array.from({ length: dice.pick([2, 3, 17, 100, 1000]) }, () => dice.pick(items))),
  ofItems((items, dice, seeds) => [...items, ...dice.pick(seeds).items]),
];

const ORDERS: Mutation[] = [
  ofItems((items) => items.toReversed()),
  ofItems((items) => items.toSorted((a, b) => parseFloat(a) - parseFloat(b) || compareNatural(a, b))),
  ofItems((items, dice) =>
    items
      .map((item) => ({ item, key: dice.roll(1e9) }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item),
  ),
];

const LETTERS: Mutation[] = [
  ofOneItem((item) =>
    item === item.toLowerCase()
      ? item.replace(/[a-z]/g, (letter) => letter.toUpperCase())
      : item.replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
  ),
  ofOneItem((item, dice) => [...item].toSpliced(dice.roll(item.length), 1).join('')),
  ofOneItem((item, dice) =>
    [...item].toSpliced(dice.roll(item.length), 0, item.charAt(dice.roll(item.length))).join(''),
  ),
  ofOneItem((item) => [...item].reverse().join('')),
];

function rises(item: string): boolean {
  return (item.match(NUMBER) ?? []).map(Number).every((value, at, all) => value >= (all[at - 1] ?? value));
}

function putInOrder(item: string): string {
  const sorted = (item.match(NUMBER) ?? []).toSorted((a, b) => Number(a) - Number(b));
  return item.replace(NUMBER, (text) => sorted.shift() ?? text);
}

/** Endless variations on a case's inputs. What all of them keep to, such as intervals that rise, is kept. */
export function mutator(seeds: readonly Shape[], dice: Dice): () => string {
  const items = seeds.flatMap((seed) => seed.items);
  const mutations = [
    ...(items.some((item) => /\d/.test(item)) ? NUMBERS : []),
    ...LENGTHS,
    ...ORDERS,
    ...(items.some((item) => /[a-z]/i.test(item)) ? LETTERS : []),
  ];
  const alwaysRises = items.every(rises);
  return () => {
    let shape = dice.pick(seeds);
    for (let left = 1 + dice.roll(3); left > 0; left -= 1) shape = dice.pick(mutations)(shape, dice, seeds);
    return renderShape(alwaysRises ? { ...shape, items: shape.items.map(putInOrder) } : shape);
  };
}
