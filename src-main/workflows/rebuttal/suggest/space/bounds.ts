import { groupBy } from '../../../../lib/index.ts';
import type { Counts } from './counts.ts';
import type { Roles } from './roles.ts';
import { HAS_CYCLE, REPEATS, traitsOf } from './traits.ts';
import { isList, isNumber, partsOf, sizeOf, walkSizes, type Group, type Value } from './value.ts';

// Tests often lack ties by chance, and ties are what patches forget. So values count as distinct only if this many
// ties would have been expected.
const TELLING_TIES = 3;

interface Comparison {
  /** The two roles. */
  pair: string;
  value: Value;
  sign: number;
}

/** Each number and length against the latest of every role. Within one role, that shows a sorted list. */
function comparisonsIn(root: Value): Comparison[] {
  const comparisons: Comparison[] = [];
  walkSizes(root, (value, earlier) => {
    for (const [role, other] of earlier)
      comparisons.push({ pair: `${role} ${value.role}`, value, sign: Math.sign(sizeOf(value) - sizeOf(other)) });
  });
  return comparisons;
}

/** What all of a case's tests keep to: ranges, alphabets, orders between numbers, and the traits of lists. */
export class Bounds {
  private readonly roles: Roles;
  private readonly signs = new Map<string, Set<number>>();
  private readonly traits = new Map<string, Set<string>>();

  constructor(seeds: readonly Value[], roles: Roles, counts: Counts) {
    this.roles = roles;
    for (const [pair, seen] of groupBy(seeds.flatMap(comparisonsIn), (comparison) => comparison.pair)) {
      const signs = new Set(seen.map(({ sign }) => sign));
      const expectedTies = seen.reduce((sum, { value }) => sum + this.chanceOfTie(value), 0);
      if (signs.has(-1) && signs.has(1) && expectedTies < TELLING_TIES) signs.add(0);
      this.signs.set(pair, signs);
    }
    for (const [role, lists] of groupBy(seeds.flatMap(partsOf).filter(isList), (list) => list.role)) {
      const traits = new Set(lists.flatMap(traitsOf));
      if (lists.reduce((sum, list) => sum + this.expectedRepeats(list), 0) < TELLING_TIES) traits.add(REPEATS);
      if (!lists.some((list) => counts.isOneShort(list))) traits.add(HAS_CYCLE);
      this.traits.set(role, traits);
    }
  }

  admit(root: Value): boolean {
    return (
      partsOf(root).every((part) => this.admitPart(part)) &&
      comparisonsIn(root).every(({ pair, sign }) => this.signs.get(pair)?.has(sign) ?? true)
    );
  }

  private admitPart(part: Value): boolean {
    const { least, most, choices } = this.roles.of(part);
    if (part.kind === 'character') return choices.includes(part.text);
    if (!isList(part) && !isNumber(part)) return true;
    if (sizeOf(part) < least || sizeOf(part) > most) return false;
    return !isList(part) || traitsOf(part).every((trait) => this.traits.get(part.role)?.has(trait));
  }

  private chanceOfTie(value: Value): number {
    const { least, most } = this.roles.of(value);
    return isNumber(value) && value.text.includes('.') ? 0 : 1 / (most - least + 1);
  }

  private expectedRepeats({ items }: Group): number {
    const numbers = items.flatMap(partsOf).filter(isNumber);
    return (numbers.length === items.length ? numbers : []).reduce(
      (sum, item, before) => sum + before * this.chanceOfTie(item),
      0,
    );
  }
}
