import { hashValue } from '../../../../lib/index.ts';

const DIGITS_A_ROLL = 13;

/** The same seed gives the same numbers on every machine. */
export class Dice {
  private readonly seed: unknown;
  private hashes = 0;
  private digits = '';

  constructor(seed: unknown) {
    this.seed = seed;
  }

  /** From 0 up to, but not including, `sides`. */
  roll(sides: number): number {
    if (this.digits.length < DIGITS_A_ROLL) this.digits = hashValue([this.seed, this.hashes++]);
    const rolled = parseInt(this.digits.slice(0, DIGITS_A_ROLL), 16);
    this.digits = this.digits.slice(DIGITS_A_ROLL);
    return rolled % Math.max(1, Math.floor(sides));
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[this.roll(items.length)];
    if (item === undefined) throw new Error('There is nothing to pick from.');
    return item;
  }
}
