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
  ['def test():\n  s = Solver()\n  xs = [4]\n  got = s.f(xs)\n  assert 2 == got', ['Solver().f([4])']],
  ['@pytest.mark.parametrize("a, b", [(1, 2), (3, 4)])\ndef test(a, b):\n  assert f(a) == b', ['f(1)', 'f(3)']],
  ['def test():\n  with pytest.raises(ValueError):\n    f(-1)\ndef test_b():\n  assert f(2)', ['bool(f(2))']],
  ['assert sorted(f(1)) == [1]\nassert f(2 + n)\nxs = [0] * 9\nassert f(xs)\nassert g(1)', []],
  ['assert f(1) > 0\nassert f(2) in (1, 2)\nassert f(3)[0] == 1\nassert f(4) is not None\nassert f(5) % 2 == 1', []],
  ['assert f(1) == 1 or g()\nself.assertFalse(f(2) == 1)\nself.assertEqual(f(3).x, 1)\nf(4)\nassert 1 != f(5)', []],
  ['a = f(1)\nassert sorted(a) == []\nb = f(2)\nb.sort()\nassert b == []\n_, c = f(3)\nassert c == 1', []],
  [
    'assert f(1) == approx(2, abs=0.1)\nself.assertAlmostEqual(f(2), 2, places=2)\nself.assertAlmostEqual(f(3), 2, 1)',
    [],
  ],
  ['self.assertAlmostEqual(f(1), 2, 0)\nself.assertAlmostEqual(f(2), 2, 7)', ['float(f(2))']],
  [
    'assert f(1) == approx(2.5), "f(9)"\nself.assertAlmostEqual(f(2), 2, places=5, msg=m)',
    ['float(f(1))', 'float(f(2))'],
  ],
  ['assert f(1) == 1\nassert approx(2) == f(2)\nassert m.f(3) == 3', ['m.f(3)', 'float(f(1))', 'float(f(2))']],
  ['xs = []\nxs.append(1)\nassert f(xs) == 1\ns = Stack()\ns.push(1)\nassert s.f(0) == 1', []],
  ['n = -1\nfor n in range(3):\n  assert f(n) == 1\nassert f(2, """a""") == 1', []],
  ['s = S()\nN = 1\ndef test_a():\n  assert s.g(N)\ndef test_b():\n  assert s.f(N) == 2', ['S().f(1)']],
  ['assert f(":)") == "("', ['f(":)")']],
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
  [
    '{ assertEquals(1.5, f(1), 0.01); assertEquals(1.5, f(2), DELTA); assertTrue(f(3) > 0); assertEquals(1, f(4).length); }',
    [],
  ],
  ['{ int[] r = f(1); Arrays.sort(r); assertArrayEquals(e, r); int[] a = {0}; a[0] = 5; assertEquals(1, f(a)); }', []],
  [
    '{ assertEquals("why", 1.5, f(1), 1e-9); int r = f(2);\n assertEquals(\n3, r); assertTrue(f(3) == 4); }',
    ['f(1)', 'f(2)', 'f(3)'],
  ],
])('the calls in Java’s %j', (text, calls) => {
  expect(readCalls(JAVA.callsIn(text, DEFINED)).map(render)).toEqual(calls);
});

test('varied calls keep their types, their ranges and a length that an argument gives', () => {
  const text = 'assertTrue(f(2, new long[]{5L, 90L}, 0.5)); assertTrue(f(4, new long[]{70L, 1L, 8L, 8L}, 2.25));';
  const calls = new Space(readCalls(JAVA.callsIn(text, DEFINED)), new Dice(1), false).draw(200).map(render);
  const isSound = (call: string) =>
    new RegExp(`^f\\([2-4], new long\\[\\]\\{(\\d\\d?L(, )?){${call[2]}}\\}, [0-2]\\.\\d+\\)$`).test(call);
  expect([calls.length, calls.filter((call) => !isSound(call))]).toEqual([200, []]);
});

test.each([
  ['Python', PYTHON, ['a\\,b', '1\\ 2 3', '\\U0001F600', '\\N{DASH}']],
  ['Java', JAVA, ['a\\u005c\\u005cb', '\\uu0041']],
])('a varied string stays one string in %s', (_, language, odd) => {
  const texts = ['a\\"); g(\\"', 'x\\\\', '{{name}} $& \\n\\u00e9', ...odd];
  const text = texts.map((each) => `assertEquals(f("${each}"), 1);`).join('\n');
  const calls = new Space(readCalls(language.callsIn(text, DEFINED)), new Dice(1), true).draw(100).map(render);
  const isOneString = (call: string) => /^f\("([^"\\]|\\["\\n]|\\u00e9)*"\)$/.test(call);
  expect([calls.length, calls.filter((call) => !isOneString(call))]).toEqual([100, []]);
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
