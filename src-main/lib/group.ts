/** `Map.groupBy`, which Node 20 lacks. es-toolkit's gives an object, which reorders ids like "10" and loses `__proto__`. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group === undefined) groups.set(key, [item]);
    else group.push(item);
  }
  return groups;
}

/** Sorts, and gathers the items that compare equal. */
export function sortIntoRuns<Item>(items: readonly Item[], compare: (a: Item, b: Item) => number): Item[][] {
  const runs: [Item, ...Item[]][] = [];
  for (const item of items.toSorted(compare)) {
    const run = runs.at(-1);
    if (run !== undefined && compare(run[0], item) === 0) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** One map key from several names, whatever characters they hold. */
export function keyOf(...names: string[]): string {
  return JSON.stringify(names);
}
