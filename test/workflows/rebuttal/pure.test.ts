import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findSourceReading } from '../../../src-main/workflows/rebuttal/flags.ts';
import { maskComments } from '../../../src-main/workflows/rebuttal/packet/mask-comments.ts';
import { smallestSet } from '../../../src-main/workflows/rebuttal/smallest-set.ts';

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
