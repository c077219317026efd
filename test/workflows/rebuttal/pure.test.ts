import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findSourceReading } from '../../../src-main/workflows/rebuttal/flags.ts';
import { maskComments } from '../../../src-main/workflows/rebuttal/packet/mask-comments.ts';
import { smallestSet } from '../../../src-main/workflows/rebuttal/smallest-set.ts';
import { Dice, mutator } from '../../../src-main/workflows/rebuttal/suggest/mutate.ts';
import { parseShape } from '../../../src-main/workflows/rebuttal/suggest/shape.ts';
import { simplerThan } from '../../../src-main/workflows/rebuttal/suggest/shrink.ts';

test('the smallest set keeps every kill, and no smaller set does', () => {
  const killed = (tests: { kills: number[] }[]) => new Set(tests.flatMap(({ kills }) => kills)).size;
  const matrices = fc.array(fc.record({ kills: fc.uniqueArray(fc.nat(9), { maxLength: 5 }) }), {
    maxLength: 8,
    size: 'max',
  });
  fc.assert(
    fc.property(matrices, (tests) => {
      const subsets = Array.from({ length: 2 ** tests.length }, (_, bits) => tests.filter((_, at) => (bits >> at) & 1));
      const fewest = Math.min(
        ...subsets.filter((subset) => killed(subset) === killed(tests)).map(({ length }) => length),
      );
      const chosen = smallestSet(tests, ({ kills }) => kills);
      expect([killed(chosen), chosen.length]).toEqual([killed(tests), fewest]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([
  ["grep -q 'x' src/prog.c", true],
  ['[ "$(sha256sum <prog.py)" = abc ]', true],
  ['cat *.c | wc -l', true],
  ["assert 'x' in open('prog.py').read()", true],
  ["const text = readFileSync(new URL('../../prog.py', import.meta.url));", true],
  ['assert "max" in inspect.getsource(prog)', true],
  ['needle="best = max(best, total)"', true],
  ['python3 prog.py <data/one | grep -q 4', false],
  ['echo 4 | python3 prog.py >out && cmp out expected', false],
  ['# cat prog.c to see why', false],
  ["import { head } from '../../prog.py';", false],
])('whether %s reads the source', (line, reads) => {
  expect(findSourceReading(line, ['src/prog.c', 'prog.py'], ['  best = max(best, total)', '}']) !== null).toBe(reads);
});

test('names leave comments and never code', () => {
  const diff = '+++ b/ada.c\n // ada\n+int ada_sum; /* by Zoë of ADA */ radar();\n+#define ada 1\n+# Ada\n';
  const masked = maskComments(Buffer.from(diff), ['ada', 'Zoë', 'a', '(c++']);
  expect([masked.diff.toString(), masked.left]).toEqual([
    diff.replace('Zoë of ADA', '[team] of [team]').replace('Ada', '[team]'),
    ['ada'],
  ]);
  expect(maskComments(Buffer.from('+++ b/ada_fix.h\n+int sum;\n'), ['ada']).left).toEqual(['ada']);
});

test('mutated and shrunk inputs keep their count and their rising intervals, and a seed repeats them', () => {
  const draw = (seed: number) =>
    Array.from({ length: 200 }, mutator(['2\n1 3\n2 60\n', '1\n-5 5\n'].map(parseShape), new Dice(seed)));
  const inputs = draw(1);
  const rowsOf = (text: string) =>
    text
      .trim()
      .split('\n')
      .map((line) => line.split(' ').map(Number));
  expect(
    inputs.filter((text) =>
      rowsOf(text)
        .slice(1)
        .some(([start, end]) => !(start <= end)),
    ),
  ).toEqual([]);
  expect(
    [...inputs, ...inputs.slice(0, 20).flatMap(simplerThan)].filter(
      (text) => rowsOf(text)[0][0] !== rowsOf(text).length - 1,
    ),
  ).toEqual([]);
  expect(new Set(inputs).size).toBeGreaterThan(80);
  expect(draw(1)).toEqual(inputs);
  expect(draw(2)).not.toEqual(inputs);
});
