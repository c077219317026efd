import { Bounds } from './bounds.ts';
import { Counts } from './counts.ts';
import type { Dice } from './dice.ts';
import { mutate } from './mutations.ts';
import { Roles } from './roles.ts';
import { simplificationsOf } from './simplifications.ts';
import { copyOf, isGroup, isNumber, partsOf, render, sizeOf, type Value } from './value.ts';

export const MOST_SIMPLER = 24;
const MOST_PARTS = 5000;
// Larger tests show the bounds, and are varied only if there is no smaller one.
const MOST_PARTS_OF_A_BASE = 500;
const RECENT_INPUTS = 100;
// After this many draws in a row that give nothing new, there is taken to be nothing left.
const FRUITLESS_DRAWS = 2000;

function compareSimplicity(a: Value, b: Value): number {
  const magnitude = (root: Value): number =>
    partsOf(root).reduce((sum, part) => sum + (isNumber(part) ? Math.abs(sizeOf(part)) : 0), 0);
  return render(a).length - render(b).length || magnitude(a) - magnitude(b);
}

/** The inputs that are like a case's own. All have the shape of the seeds, and unless `isWide` keep to their bounds. */
export class Space {
  private readonly roles: Roles;
  private readonly counts: Counts;
  private readonly bounds: Bounds;
  private readonly bases: readonly Value[];
  private readonly recent: Value[] = [];
  private readonly seen: Set<string>;
  private readonly dice: Dice;
  private readonly isWide: boolean;

  constructor(seeds: readonly Value[], dice: Dice, isWide: boolean) {
    this.roles = new Roles(seeds);
    this.counts = new Counts(seeds);
    this.bounds = new Bounds(seeds, this.roles, this.counts);
    const small = seeds.filter((seed) => partsOf(seed).length <= MOST_PARTS_OF_A_BASE);
    this.bases = small.length > 0 ? small : seeds.toSorted(compareSimplicity).slice(0, 1);
    this.seen = new Set(seeds.map(render));
    this.dice = dice;
    this.isWide = isWide;
  }

  /** Inputs that no test has and that were not drawn before. Fewer than `count` means that no more can be found. */
  draw(count: number): Value[] {
    const drawn: Value[] = [];
    for (let fruitless = 0; drawn.length < count && fruitless < FRUITLESS_DRAWS; fruitless += 1) {
      const input = this.vary();
      if (input === null || this.seen.has(render(input))) continue;
      this.seen.add(render(input));
      drawn.push(input);
      fruitless = 0;
    }
    return drawn;
  }

  /** Inputs that are a step simpler, the simplest first. */
  simplerThan(input: Value): Value[] {
    const simpler = simplificationsOf(this.freeParts(input), this.roles).flatMap((simplify) => {
      const copy = copyOf(input);
      const isFit = this.settle(copy, simplify(this.freeParts(copy))) && (this.isWide || this.bounds.admit(copy));
      return isFit && compareSimplicity(copy, input) < 0 ? [[render(copy), copy] as const] : [];
    });
    return [...new Map(simpler).values()].sort(compareSimplicity).slice(0, MOST_SIMPLER);
  }

  private vary(): Value | null {
    const { roles, dice, recent } = this;
    // A wide search stays within the bounds for half of its draws, since a validator refuses few of those.
    const isWide = this.isWide && dice.roll(2) === 0;
    const input = copyOf(dice.pick(recent.length > 0 && dice.roll(2) === 0 ? recent : this.bases));
    for (let left = 1 + dice.roll(3); left > 0; left -= 1)
      if (!this.settle(input, mutate({ parts: this.freeParts(input), roles, dice, isWide }))) return null;
    if (!this.bounds.admit(input)) return isWide ? input : null;
    // Later draws start from this one too, and so get far from the tests in small steps.
    if (partsOf(input).length <= MOST_PARTS_OF_A_BASE)
      recent[recent.length < RECENT_INPUTS ? recent.length : dice.roll(RECENT_INPUTS)] = input;
    return input;
  }

  private freeParts(input: Value): Value[] {
    return partsOf(input).filter((part) => !this.counts.isCount(part));
  }

  /** Mends the counts after a change, and returns whether the input still has its shape. */
  private settle(input: Value, changed: Value | null): boolean {
    let room = MOST_PARTS;
    const isSettled = this.counts.settle(input, changed, (list) => {
      const { items } = this.roles.of(list);
      return items.length === 0 || room-- <= 0 ? undefined : this.dice.pick(items);
    });
    const parts = partsOf(input);
    const endsEarly = (part: Value): boolean =>
      isGroup(part) && part.sentinel !== undefined && part.items.map(render).includes(part.sentinel);
    return isSettled && parts.length <= MOST_PARTS && !parts.some(endsEarly);
  }
}
