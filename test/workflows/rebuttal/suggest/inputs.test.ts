import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spaceOfInputs } from '../../../../src-main/workflows/rebuttal/suggest/inputs/input-space.ts';
import { Dice } from '../../../../src-main/workflows/rebuttal/suggest/space/dice.ts';

/** Drawn inputs, and the simpler ones of some. */
function inputsLike(seeds: string[], { seed = 1, isWide = false, count = 150 } = {}) {
  const { space, bytesOf } = spaceOfInputs(seeds, new Dice(seed), isWide);
  const drawn = space.draw(count);
  const simpler = drawn.slice(0, 10).flatMap((input) => space.simplerThan(input));
  return [...drawn, ...simpler].map((input) => bytesOf(input).toString('latin1'));
}

const rowsOf = (text: string) =>
  text
    .split('\n')
    .slice(0, -1)
    .map((line) => line.split(' ').filter(Boolean).map(Number));
const within = (least: number, most: number) => (value: number) => value >= least && value <= most;
const byRows = (holds: (rows: number[][]) => boolean) => (text: string) => holds(rowsOf(text));
const matches = (pattern: RegExp) => (text: string) => pattern.test(text);

function isTestCases([[count], ...rows]: number[][]) {
  for (; count > 0; count -= 1) {
    const [[n] = [NaN]] = rows.splice(0, 1);
    if (rows.splice(0, n).filter(({ length }) => length === 2).length !== n) return false;
  }
  return rows.length === 0;
}

function isTree([[n], ...edges]: number[][]) {
  const reached = new Set([1]);
  for (let pass = 0; pass < n; pass += 1)
    for (const [a, b] of edges) if (reached.has(a) || reached.has(b)) reached.add(a).add(b);
  return edges.length === n - 1 && reached.size === n && [...reached].every(within(1, n));
}

test.each<[string, string[], (text: string) => boolean]>([
  ['three numbers', ['2 6 8\n', '6 2 8\n', '8 6 2\n', '9 4 7\n'], matches(/^[2-9] [2-6] [2-8]\n$/)],
  [
    'a count and a sorted list',
    ['3 7\n1 5 9\n', '1 2\n40\n', '5 30\n2 2 8 13 21\n'],
    byRows(([[n], list]) => list.length === n && list.every((item, at) => within(list[at - 1] ?? 1, 40)(item))),
  ],
  ['a line that counts itself', ['2 10 50\n', '4 7 90 3 8\n'], byRows(([[n, ...list]]) => list.length === n)],
  [
    'rising intervals',
    ['2\n1 3\n2 60\n', '1\n-5 5\n'],
    byRows(([[n], ...rows]) => rows.length === n && rows.every(([from, to]) => from < to)),
  ],
  [
    'a list and queries into it',
    ['4 1\n10 70 30 20\n1 4\n', '6 3\n50 20 90 10 10 40\n2 2\n3 6\n1 5\n', '2 2\n80 15\n1 2\n2 2\n'],
    byRows(
      ([[n, q], list, ...rows]) =>
        list.length === n && rows.length === q && rows.every(([l, r]) => l >= 1 && l <= r && r <= n),
    ),
  ],
  [
    'a grid',
    ['2 3\n.#.\n##.\n', '3 2\n..\n#.\n.#\n', '1 4\n#..#\n'],
    (text) => new RegExp(`^\\d \\d\\n([.#]{${text[2]}}\\n){${text[0]}}$`).test(text),
  ],
  ['several test cases', ['2\n1\n10 20\n2\n30 15\n12 44\n', '1\n3\n11 12\n50 13\n14 15\n'], byRows(isTestCases)],
  ['a tree', ['3\n1 2\n3 1\n', '5\n2 1\n2 3\n4 5\n5 2\n', '2\n1 2\n'], byRows(isTree)],
  [
    'a permutation',
    ['5\n3 1 5 2 4\n', '7\n7 2 6 1 3 5 4\n', '2\n2 1\n'],
    byRows(([[n], list]) => new Set(list).size === n && list.every(within(1, n))),
  ],
  ['a sentinel', ['4 -2 7 0\n', '-9 0\n', '3 3 0\n'], matches(/^(-?[1-9] )+0\n$/)],
  ['lines up to a last one', ['5\n17\nend\n', '9\nend\n', '2\n40\n3\nend\n'], matches(/^(\d+\n){1,3}end\n$/)],
  [
    'commands',
    ['3\npush 4\npush 9\npop\n', '2\npush 17\npop\n'],
    (text) => new RegExp(`^\\d\\n((push \\d+|pop)\\n){${text[0]}}$`).test(text),
  ],
  ['times of day', ['09:05\r\n', '23:59\r\n', '12:30\r\n'], matches(/^([01]\d|2[0-3]):[0-5]\d\r\n$/)],
  ['an alphabet', ['ACGT', 'GGATTACA', 'TC'], matches(/^[ACGT]{2,8}$/)],
  ['durations', ['45s\n', '1h30m\n', '1d2h3m4s\n'], matches(/^(\d{1,2}[dhms])+\n$/)],
  ['whole characters', ['2 l\xc3\xa0 \xc3\xa0\n', '3 a b l\xc3\xa0\n'], (text) => !/\xc3(?!\xa0)/.test(text)],
  ['JSON', ['{"a": [1, 2, 30]}\n', '{"a": []}\n'], (text) => JSON.parse(text).a.every(within(1, 30))],
])('inputs keep to %s', (_, seeds, isWellFormed) => {
  const inputs = inputsLike(seeds);
  expect(inputs.filter((text) => !isWellFormed(text))).toEqual([]);
  expect(new Set(inputs).size).toBeGreaterThan(25);
});

test('ties are tried, unless the tests avoid them too well for chance', () => {
  const hasTie = byRows((rows) => new Set(rows.at(-1)).size < rows.at(-1).length);
  expect(inputsLike(['3\n10 70 30\n', '2\n90 20\n']).some(hasTie)).toBe(true);
  expect(inputsLike(['5\n3 1 5 2 4\n', '7\n7 2 6 1 3 5 4\n', '2\n2 1\n']).some(hasTie)).toBe(false);
});

test('a wide search leaves the ranges and keeps the counts', () => {
  const inputs = inputsLike(['3\n10 70 30\n', '2\n90 20\n'], { isWide: true }).map(rowsOf);
  expect(inputs.filter(([[n], list]) => list.length !== n)).toEqual([]);
  expect(inputs.some(([, list]) => list.some((item) => item < 0))).toBe(true);
});

test('a seed repeats its inputs, and a small space is drawn whole', () => {
  const seeds = ['2 60\n', '9 40\n'];
  expect(inputsLike(seeds)).toEqual(inputsLike(seeds));
  expect(inputsLike(seeds, { seed: 2 })).not.toEqual(inputsLike(seeds));
  expect(new Set(inputsLike(['2\n', '6\n']))).toEqual(new Set(['2\n', '3\n', '4\n', '5\n']));
});

test('any tests can be read and varied', () => {
  const unit = fc.constantFrom(
    '0',
    '1',
    '2',
    '-3',
    '1.5',
    ' ',
    ' ',
    '\n',
    '\n',
    'ab',
    '[',
    ']',
    ',',
    '"',
    '\\',
    '\xff',
  );
  fc.assert(
    fc.property(fc.array(fc.string({ unit }), { minLength: 1, maxLength: 4 }), fc.boolean(), (seeds, isWide) => {
      expect(inputsLike(seeds, { isWide, count: 3 }).join()).not.toMatch(/NaN|undefined|Infinity/);
    }),
    { seed: 1, numRuns: 60 },
  );
});
