import { groupBy } from '../../../../lib/index.ts';
import { copyOf, isList, isNumber, sizeOf, walkSizes, type Group, type Value } from './value.ts';

/** A list has `times * n + plus` items, where n is the latest number of this role. */
interface Count {
  role: string;
  times: number;
  plus: number;
}

const FORMULAS = [
  { times: 1, plus: 0 },
  { times: 1, plus: -1 },
  { times: 1, plus: 1 },
  { times: 2, plus: 0 },
  { times: 3, plus: 0 },
];

/** The numbers that give the lengths of later lists. */
export class Counts {
  private readonly byList = new Map<string, Count>();
  private readonly roles = new Set<string>();

  constructor(seeds: readonly Value[]) {
    const seen: { list: Group; numbers: Map<string, number> }[] = [];
    for (const seed of seeds) {
      walkSizes(seed, (list, earlier) => {
        if (!isList(list)) return;
        const numbers = [...earlier.values()].filter(isNumber);
        seen.push({ list, numbers: new Map(numbers.map((number) => [number.role, sizeOf(number)])) });
      });
    }
    for (const [listRole, lists] of groupBy(seen, ({ list }) => list.role)) {
      const roles = [...(lists[0]?.numbers.keys() ?? [])].reverse();
      // A length that never varies fits any formula by chance, so only the plain one is believed then.
      const varies = new Set(lists.map(({ list }) => list.items.length)).size > 1;
      const count = (varies ? FORMULAS : FORMULAS.slice(0, 1))
        .flatMap((formula) => roles.map((role) => ({ role, ...formula })))
        .find(({ role, times, plus }) =>
          lists.every(({ list, numbers }) => list.items.length === times * (numbers.get(role) ?? NaN) + plus),
        );
      if (count === undefined) continue;
      this.byList.set(listRole, count);
      this.roles.add(count.role);
    }
  }

  isCount({ role }: Value): boolean {
    return this.roles.has(role);
  }

  /** Whether the list is one item shorter than its count, as the edges of a tree are. */
  isOneShort({ role }: Group): boolean {
    return this.byList.get(role)?.plus === -1;
  }

  /**
   * Sets the count of the list that was `changed`, and then gives every counted list its length. `newItem` may have
   * nothing to give, so this returns whether all lengths are right.
   */
  settle(root: Value, changed: Value | null, newItem: (list: Group) => Value | undefined): boolean {
    this.walkCounted(root, (list, number, { times, plus }) => {
      if (list === changed && isNumber(number)) number.text = String(Math.floor((list.items.length - plus) / times));
    });
    let isSettled = true;
    this.walkCounted(root, (list, number, { times, plus }) => {
      const length = times * sizeOf(number) + plus;
      const added = Array.from({ length: length - list.items.length }, () => newItem(list) ?? []).flat();
      list.items = [...list.items.slice(0, length), ...added.map(copyOf)];
      isSettled &&= list.items.length === length;
    });
    return isSettled;
  }

  private walkCounted(root: Value, visit: (list: Group, number: Value, count: Count) => void): void {
    walkSizes(root, (list, earlier) => {
      const count = this.byList.get(list.role);
      const number = count && earlier.get(count.role);
      if (isList(list) && count && number) visit(list, number, count);
    });
  }
}
