// Set cover is NP-hard. The search is exact up to this many steps, and beyond them keeps the best cover it has found.
const MOST_STEPS = 20_000;

/** The fewest tests that kill all that any of them kills. */
export function smallestSet<Test, Kill>(tests: readonly Test[], killsOf: (test: Test) => readonly Kill[]): Test[] {
  const candidates = tests.map((test) => ({ test, kills: new Set(killsOf(test)) }));
  const killers = new Map(
    [...new Set(candidates.flatMap(({ kills }) => [...kills]))].map((kill) => [
      kill,
      candidates.filter(({ kills }) => kills.has(kill)),
    ]),
  );
  let best: Test[] | null = null;
  let steps = 0;

  const search = (chosen: Test[], alive: Kill[]): void => {
    const [hardest] = alive;
    if (hardest === undefined) return void (best = chosen);
    const branches = (killers.get(hardest) ?? [])
      .map(({ test, kills }) => ({ test, left: alive.filter((kill) => !kills.has(kill)) }))
      .sort((a, b) => a.left.length - b.left.length);
    for (const { test, left } of branches) {
      const atLeast = chosen.length + (left.length === 0 ? 1 : 2);
      if (best !== null && (atLeast >= best.length || ++steps > MOST_STEPS)) return;
      search([...chosen, test], left);
    }
  };

  search(
    [],
    [...killers].sort(([, a], [, b]) => a.length - b.length).map(([kill]) => kill),
  );
  return tests.filter((test) => best?.includes(test));
}
