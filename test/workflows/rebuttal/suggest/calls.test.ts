import { expect, test } from 'vitest';
import { readCalls } from '../../../../src-main/workflows/rebuttal/suggest/calls/find-calls.ts';
import { JAVA } from '../../../../src-main/workflows/rebuttal/suggest/calls/java.ts';
import { PYTHON } from '../../../../src-main/workflows/rebuttal/suggest/calls/python.ts';
import { Dice } from '../../../../src-main/workflows/rebuttal/suggest/space/dice.ts';
import { Space } from '../../../../src-main/workflows/rebuttal/suggest/space/space.ts';
import { render } from '../../../../src-main/workflows/rebuttal/suggest/space/value.ts';

const DEFINED = new Set(['f']);

test.each([
  [
    'assert f(1, -2.5, \'a"b\', (3,), {"k": None}, key=[True]) == 1',
    ['f(1, -2.5, "a\\"b", (3,), {"k": None}, key=[True])'],
  ],
  ['self.assertEqual(m.f([1,\n 2,]), 3)  # f(9)', ['m.f([1, 2])']],
  ['def test():\n  s = Solver()\n  xs = [4]\n  got = s.f(xs)', ['Solver().f([4])']],
  ['@pytest.mark.parametrize("a, b", [(1, 2), (3, 4)])\ndef test(a, b):\n  assert f(a) == b', ['f(1)', 'f(3)']],
  ['def test():\n  with pytest.raises(ValueError):\n    f(-1)\ndef test_b():\n  assert f(2)', ['f(2)']],
  ['assert sorted(f(1)) == [1]\nassert f(2 + n)\nxs = [0] * 9\nassert f(xs)\nassert g(1)', []],
])('the calls in Python’s %j', (text, calls) => {
  expect(readCalls(PYTHON.callsIn(text, DEFINED)).map(render)).toEqual(calls);
});

test.each([
  ["assertEquals(45L, new Solution().f( List.of(45,0), 7L, 'c' ));", ["new Solution().f(List.of(45, 0), 7L, 'c')"]],
  [
    'int[][] g = {{1}, new int[] {2, 3}}; Solver s = new Solver(); assertTrue(s.f(g)); // f(9)',
    ['new Solver().f(new int[][]{{1}, {2, 3}})'],
  ],
  [
    'assertArrayEquals(new int[] {1}, Util.f(new ArrayList<>(Arrays.asList("a")), null));',
    ['Util.f(new ArrayList<>(Arrays.asList("a")), null)'],
  ],
  ['@Test(expected = Oops.class) void a() { f(1); } @Test void b() { assertThrows(Oops.class, () -> f(2)); }', []],
])('the calls in Java’s %j', (text, calls) => {
  expect(readCalls(JAVA.callsIn(text, DEFINED)).map(render)).toEqual(calls);
});

test('varied calls keep their types, their ranges and a length that an argument gives', () => {
  const text = 'f(2, new long[]{5L, 90L}, 0.5); f(4, new long[]{70L, 1L, 8L, 8L}, 2.25);';
  const calls = new Space(readCalls(JAVA.callsIn(text, DEFINED)), new Dice(1), false).draw(200).map(render);
  const isSound = (call: string) =>
    new RegExp(`^f\\([2-4], new long\\[\\]\\{(\\d\\d?L(, )?){${call[2]}}\\}, [0-2]\\.\\d+\\)$`).test(call);
  expect([calls.length, calls.filter((call) => !isSound(call))]).toEqual([200, []]);
});

test('a Java test keeps the package and the JUnit of the case’s tests, and imports none of their helpers', () => {
  const given =
    'package a.b;\nimport java.util.*;\nimport org.junit.jupiter.api.Test;\nimport static a.c.Util.*;\nimport t.Helper;';
  const writer = JAVA.writer([given], ['src/a/c/Util.java']);
  const { name, text } = writer.test('1f', 'f(1)', '2.5');
  expect(name).toBe('Suggested1fTest.java');
  expect(text).toContain('package a.b;\nimport java.util.*;\nimport static a.c.Util.*;\n\n');
  expect(text).toContain('org.junit.jupiter.api.Assertions.assertEquals(2.5, f(1), 0.00003);');
  expect(['f(2147483648)', 'f(2147483648L, "9999999999")'].map(writer.canWrite)).toEqual([false, true]);
});
