import { expect, test } from 'vitest';
import { applyPatch } from '../../../src-main/formats/patch/apply/apply.ts';
import type { PatchOptions } from '../../../src-main/formats/patch/types.ts';
import { memorySource } from './memory-source.ts';

const edit = (before: string, after = before, hunk = '@@ -1 +1 @@\n-old\n+new\n') =>
  `--- ${before}\n+++ ${after}\n${hunk}`;
const change = (path: string) => edit(`a/${path}`, `b/${path}`);
const create = (path: string) => `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+new\n`;
const remove = (path: string) => `--- a/${path}\n+++ /dev/null\n@@ -1 +0,0 @@\n-old\n`;
const rename = (from: string, to: string) => `diff --git a/${from} b/${to}\nrename from ${from}\nrename to ${to}\n`;
const treeOf = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, 'old\n']));

/** The paths that change, or why none does. */
function touched(tree: Record<string, string>, patch: string, options: Partial<PatchOptions> = {}) {
  const result = applyPatch(Buffer.from(patch), memorySource(tree), { strict: false, ...options });
  if (result.status === 'refused') return `${result.failure.reason}: ${result.failure.message}`;
  return result.status === 'applied' ? result.changes.map(({ path }) => path) : [];
}

const AMBIGUOUS = expect.stringMatching(/^does-not-apply: .*ambiguous/);
const PACKAGE = ['debian/control', 'Makefile', 'src/Makefile', 'src/input/key.c'];

test.each<[string, (front: string) => string, string[]]>([
  ['changes a file', (front) => change(`${front}Makefile`), ['Makefile']],
  ['changes a file in a deeper input/', (front) => change(`${front}src/input/key.c`), ['src/input/key.c']],
  ['adds to a folder', (front) => create(`${front}debian/patches/series`), ['debian/patches/series']],
  ['adds at the top', (front) => create(`${front}config.h`), ['config.h']],
  ['adds a folder', (front) => create(`${front}arm/neon.h`), ['arm/neon.h']],
  ['deletes and adds', (front) => remove(`${front}Makefile`) + create(`${front}build.mk`), ['Makefile', 'build.mk']],
  ['renames', (front) => rename(`${front}Makefile`, `${front}src/top.mk`), ['Makefile', 'src/top.mk']],
])('a diff that %s applies with or without input/, wherever the package lies', (_name, patchOf, paths) => {
  for (const place of ['', 'input/']) {
    const tree = treeOf(...PACKAGE.map((path) => place + path));
    for (const front of ['', 'input/', 'source/input/']) {
      expect(touched(tree, patchOf(front)), `${front} in ${place}`).toEqual(paths.map((path) => place + path));
      expect(Array.isArray(touched(tree, patchOf(front), { strict: true }))).toBe(front === place);
    }
  }
});

test('input/ is taken as written wherever the patch or the source shows that it is meant', () => {
  const wrapped = treeOf(...PACKAGE.map((path) => `input/${path}`));
  expect(touched(wrapped, change('input/Makefile') + create('notes'))).toEqual(['input/Makefile', 'notes']);
  expect(touched(wrapped, create('notes'), { exactPaths: true })).toEqual(['notes']);
  expect(touched(wrapped, edit('/workspace/work/repo/input/src/Makefile'))).toEqual(['input/src/Makefile']);
  expect(touched(treeOf(...PACKAGE), create('input/x'), { exactPaths: true })).toEqual(['input/x']);
  expect(touched(treeOf('main.c'), create('input/data'))).toEqual(['input/data']);
  for (const tree of [treeOf('data/a'), treeOf('data/a', 'input/b')])
    expect(touched(tree, create('input/data/new'))).toEqual(['input/data/new']);
  expect(touched(treeOf('x.spec', 'data/a'), create('input/data/new'))).toEqual(['data/new']);
  expect(touched(treeOf(...PACKAGE, 'input/key.c'), create('input/x'))).toEqual(['input/x']);
  expect(touched(treeOf(...PACKAGE, 'input/key.c'), create('input/debian/x'))).toEqual(['debian/x']);
});

test('a package with an input/ of its own takes the one reading that fits, and refuses two', () => {
  const tree = { ...treeOf('input/debian/control', 'input/both', 'input/input/both', 'input/input/key.c') };
  expect(touched(tree, change('input/key.c'))).toEqual(['input/input/key.c']);
  expect(touched(tree, create('input/debian/x'))).toEqual(['input/debian/x']);
  expect(touched(tree, change('input/both'))).toEqual(AMBIGUOUS);
  expect(touched(tree, create('input/x'))).toEqual(AMBIGUOUS);
  expect(touched({ ...tree, 'input/both': 'other\n' }, change('input/both'))).toEqual(['input/input/both']);
});

const AREA = 'src/main/shapes/Area.java';
const JAVA = treeOf(AREA, 'src/x/Twin.java', 'src/y/Twin.java', 'pom.xml');

test.each([
  [edit('/Area.java'), [AREA]],
  [edit('shapes/Area.java'), [AREA]],
  [edit('shapes\\/Area.java'), [AREA]],
  [edit(`area/2/${AREA}`, 'area/2/../reference.java'), [AREA]],
  [edit('src/x/Twin.java', '/tmp/fixed/Twin.java'), ['src/x/Twin.java']],
  [change('shapes/Area.java') + create('shapes/New.java'), [AREA, 'src/main/shapes/New.java']],
])('mends the header of %j', (patch, paths) => {
  expect(touched(JAVA, patch)).toEqual(paths);
  expect(touched(JAVA, patch, { lenient: true })).toEqual(paths);
  expect(touched(JAVA, patch, { strict: true })).toContain('nothing is mended');
});

test.each([
  [edit('/Twin.java'), 'ambiguous'],
  [edit('/tmp/run/Twin.java'), 'ambiguous'],
  [edit('/tmp/run/Area.java') + create('New.java'), 'ambiguous'],
  [remove('Area.java'), 'no such file'],
  [change('pom.xml') + change('shapes/Area.java'), 'no such file'],
  [edit('../Area.java'), 'leads out'],
])('even leniency refuses %j', (patch, cause) => {
  expect(touched(JAVA, patch, { lenient: true })).toContain(cause);
});

test('a file that the patch makes and then changes is not taken for its namesake', () => {
  expect(
    touched(JAVA, create('Area.java') + edit('a/Area.java', 'b/Area.java', '@@ -1 +1 @@\n-new\n+newer\n')),
  ).toEqual(['Area.java']);
});

test('only leniency finds a file by its base name', () => {
  expect(touched(JAVA, edit('/tmp/run/java/Area.java'))).toContain('forbidden-path');
  expect(touched(JAVA, edit('/tmp/run/java/Area.java'), { lenient: true })).toEqual([AREA]);
  expect(touched(JAVA, edit('/tmp/run/y/Twin.java'), { lenient: true })).toEqual(['src/y/Twin.java']);
});

test('leniency forgives white space, keeps the context of the source, and refuses a look-alike', () => {
  const tree = { f: 'if (a) {\r\n\tb;\r\n\tc;\r\n}\r\n', twice: '\tk\n1\n2\n3\n\t\tk\n' };
  const patch = edit('a/f', 'b/f', '@@ -1,3 +1,3 @@\n if  (a) {\n     b;\n-    c; \n+    d;\n');
  expect(touched(tree, patch)).toContain('does not match');
  expect(applyPatch(Buffer.from(patch), memorySource(tree), { strict: false, lenient: true })).toMatchObject({
    changes: [{ after: { content: Buffer.from('if (a) {\r\n\tb;\r\n    d;\r\n}\r\n') } }],
  });
  const lookAlike = edit('a/twice', 'b/twice', '@@ -2 +2 @@\n- k\n+ K\n');
  expect(touched(tree, lookAlike, { lenient: true })).toEqual(AMBIGUOUS);
});
