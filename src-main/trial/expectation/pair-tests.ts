import type { ReportedTest } from '../../formats/test-report/index.ts';
import type { Expectation, ReferenceRun } from '../../model/index.ts';
import { lineNumberIn, nameOf, shapeOf, stableNameOf } from './test-ids.ts';

/** An entry of the reference's report. */
export interface ExpectedTest {
  id: string;
  /** What it may do other than pass. `fail` allows everything, and `skip` also allows it to be absent. */
  may: ReferenceRun['others'][number]['may'] | null;
}

export type Entry = Pick<ReportedTest, 'id' | 'status' | 'mayBeRetried'>;

/** In the order of the reference's report. */
export function expectedTests({ ids, referenceRun }: Expectation): ExpectedTest[] {
  const tests: ExpectedTest[] = [];
  let next = 0;
  const fillTo = (length: number): void => {
    for (; tests.length < length && next < ids.length; next += 1) tests.push({ id: ids[next] ?? '', may: null });
  };
  for (const { id, at, may } of referenceRun?.others ?? []) {
    fillTo(at);
    tests.push({ id, may });
  }
  fillTo(Infinity);
  return tests;
}

function groupBy<Item extends { id: string }>(
  items: readonly Item[],
  key: (id: string) => string,
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const name = key(item.id);
    const group = groups.get(name) ?? [];
    group.push(item);
    groups.set(name, group);
  }
  return groups;
}

function sortedBy<Item>(items: readonly Item[], rank: (item: Item) => number): Item[] {
  return [...items].sort((a, b) => rank(a) - rank(b));
}

function zip<Got>(wanted: readonly ExpectedTest[], got: readonly Got[]): [ExpectedTest, Got][] {
  return wanted.flatMap((test, at): [ExpectedTest, Got][] => (got[at] === undefined ? [] : [[test, got[at]]]));
}

/** Pairs tests that their names cannot tell apart. */
function pairAlike<Got extends Entry>(wanted: ExpectedTest[], got: Got[]): [ExpectedTest, Got][] {
  const excused = wanted.filter(({ may }) => may === 'fail');
  // Only the order shows which of them is set aside, so mending that test cannot make up for breaking another.
  if (excused.length > 0 && wanted.length === got.length) {
    const byLine = ({ id }: { id: string }): number => lineNumberIn(id);
    return zip(sortedBy(wanted, byLine), sortedBy(got, byLine));
  }
  // Otherwise they are counted, because a runner's retries add entries in any position.
  const best = sortedBy(
    got,
    ({ status, mayBeRetried }) => ['passed', 'skipped', 'failed'].indexOf(status) + (mayBeRetried ? 0.5 : 0),
  );
  const thatAre = (status: Entry['status']): Got[] => best.filter((entry) => entry.status === status);
  const skippable = wanted.filter(({ may }) => may === 'skip');
  const excuses = [...zip(excused, thatAre('failed')), ...zip(skippable, thatAre('skipped'))];
  const taken = new Set<object>(excuses.flat());
  const strictest = sortedBy(wanted, ({ may }) => [null, 'be-absent', 'skip', 'fail'].indexOf(may));
  const isFree = (test: object): boolean => !taken.has(test);
  return [...excuses, ...zip(strictest.filter(isFree), best.filter(isFree))];
}

/** A date or an address in a name may be a test's fixed input, and then the whole names tell the tests apart. */
function hasSameNames(wanted: readonly ExpectedTest[], got: readonly Entry[]): boolean {
  const [before = [], now = []] = [wanted, got].map((tests) => tests.map(({ id }) => nameOf(id)).sort());
  const known = new Set(before);
  return now.every((name, at) => (now.length === before.length ? name === before[at] : known.has(name)));
}

/**
 * Finds the entry of a report that stands for each expected test. An entry stands for one test at most, so a test that
 * is dropped is always missed. Only the tests that `isNameless` picks may be paired with an entry of any other name.
 */
export function pairTests<Got extends Entry>(
  wanted: readonly ExpectedTest[],
  got: readonly Got[],
  isNameless: (test: ExpectedTest) => boolean,
): Map<ExpectedTest, Got> {
  const pairs = new Map<ExpectedTest, Got>();
  const pairBy = (key: (id: string) => string, tests: readonly ExpectedTest[], entries: readonly Got[]): void => {
    const groups = groupBy(entries, key);
    for (const [name, alike] of groupBy(tests, key))
      for (const [test, entry] of pairAlike(alike, groups.get(name) ?? [])) pairs.set(test, entry);
  };
  const [stableWanted, stableGot] = [groupBy(wanted, stableNameOf), groupBy(got, stableNameOf)];
  for (const [stableName, tests] of stableWanted) {
    const entries = stableGot.get(stableName) ?? [];
    pairBy(hasSameNames(tests, entries) ? nameOf : stableNameOf, tests, entries);
  }

  if (pairs.size === wanted.length) return pairs;

  // Numbers that have all moved, as lines do, can give one test the name that another had.
  const isStranger = ({ id }: Got): boolean => !stableWanted.has(stableNameOf(id));
  const shapesGot = groupBy(got, shapeOf);
  for (const [shape, tests] of groupBy(wanted, shapeOf)) {
    const entries = shapesGot.get(shape) ?? [];
    const hasMoved =
      entries.length === tests.length && entries.some(isStranger) && !tests.every((test) => pairs.has(test));
    if (hasMoved) pairBy(shapeOf, tests, entries);
  }

  const missing = (): ExpectedTest[] => wanted.filter((test) => !pairs.has(test));
  const strangers = (): Got[] => {
    const paired = new Set(pairs.values());
    return got.filter((entry) => !paired.has(entry) && isStranger(entry));
  };
  pairBy(shapeOf, missing(), strangers());
  pairBy(() => '', missing().filter(isNameless), strangers());
  return pairs;
}
