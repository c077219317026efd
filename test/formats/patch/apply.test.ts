import { expect, test } from 'vitest';
import { applyPatch } from '../../../src-main/formats/patch/apply/apply.ts';
import { checkPaths } from '../../../src-main/formats/patch/policy.ts';
import { memorySource } from './memory-source.ts';

const TREE = {
  'src/x.c': 'a\nb\n\nc\n',
  'dos.c': 'a\r\nb\r\n',
  twice: 'k\n1\n2\n3\nk\n',
  'd/y': 'y\n',
  y: 'y\n',
  out: '->/etc',
};
const HEAD = '--- a/src/x.c\n+++ b/src/x.c\n';
const FIX = `${HEAD}@@ -1,4 +1,4 @@\n a\n-b\n+B\n \n c\n`;
const FIXED = { 'src/x.c': 'a\nB\n\nc\n' };
const create = (name: string) => `--- /dev/null\n+++ ${name}\n@@ -0,0 +1 @@\n+new\n`;
const link = (name: string, target: string) =>
  `diff --git a/${name} b/${name}\nnew file mode 120000\n--- /dev/null\n+++ b/${name}\n@@ -0,0 +1 @@\n+${target}\n\\ No newline at end of file\n`;

function apply(patch: string | Buffer, strict = false) {
  return applyPatch(typeof patch === 'string' ? Buffer.from(patch, 'latin1') : patch, memorySource(TREE), { strict });
}

function outcome(patch: string | Buffer, strict = false) {
  const result = apply(patch, strict);
  if (result.status !== 'applied') return result.status === 'empty' ? 'empty' : result.failure;
  return Object.fromEntries(result.changes.map(({ path, after }) => [path, after?.content.toString('latin1') ?? null]));
}

test.each([
  [
    'a mail',
    `From ${'a'.repeat(40)} Mon Sep 17 00:00:00 2001\nSubject: x\n\n- why\n---\n x.c | 2 +-\n\n${FIX}-- \n2.39.2\n\n`,
    FIXED,
  ],
  ['Subversion', `Index: src/x.c\n${'='.repeat(67)}\n${FIX.replace(/[ab]\/(.*)/g, '$1\t(revision 3)')}`, FIXED],
  ['an .orig name', FIX.replace('a/src/x.c', 'src/x.c.orig').replace('b/', ''), FIXED],
  ['a wrong line number', FIX.replace('-1,4', '-90,4'), FIXED],
  ['Latin-1', FIX.replace('+B', '+\xe9'), { 'src/x.c': 'a\n\xe9\n\nc\n' }],
  ['CRLF in both', '--- a/dos.c\n+++ b/dos.c\n@@ -1,2 +1,2 @@\n a\r\n-b\r\n+B\r\n', { 'dos.c': 'a\r\nB\r\n' }],
  ['two sections for a file', `${FIX}${HEAD}@@ -2 +2 @@\n-B\n+C\n`, { 'src/x.c': 'a\nC\n\nc\n' }],
  ['a file with a namesake above', '--- d/y\n+++ d/y\n@@ -1 +1 @@\n-y\n+z\n', { 'd/y': 'z\n' }],
  ['a new file with no prefix', create('src/new.c'), { 'src/new.c': 'new\n' }],
  [
    'a swap',
    'diff --git a/y b/twice\nrename from y\nrename to twice\ndiff --git a/twice b/y\nrename from twice\nrename to y\n',
    { y: TREE.twice, twice: 'y\n' },
  ],
  [
    'a copy of a changed file',
    `${FIX}diff --git a/src/x.c b/z\ncopy from src/x.c\ncopy to z\n`,
    { ...FIXED, z: TREE['src/x.c'] },
  ],
  ['white space', ' \r\n\n', 'empty'],
])('needs no mending: %s', (_name, patch, expected) => {
  expect(outcome(patch, true)).toEqual(expected);
  expect(outcome(patch)).toEqual(expected);
});

test.each([
  ['no final newline', FIX.trimEnd(), FIXED],
  ['a byte-order mark', `\xef\xbb\xbf${FIX}`, FIXED],
  ['UTF-16', Buffer.from(`\ufeff${FIX.replaceAll('\n', '\r\n')}`, 'utf16le'), FIXED],
  ['CRLF', FIX.replaceAll('\n', '\r\n'), FIXED],
  ['lost CRs', '--- a/dos.c\n+++ b/dos.c\n@@ -1,2 +1,2 @@\n a\n-b\n+B\n', { 'dos.c': 'a\r\nB\r\n' }],
  ['a blank line without its space', FIX.replace('\n \n', '\n\n'), FIXED],
  ['counts too high, before another file', FIX.replaceAll(',4', ',5') + create('b/n'), { ...FIXED, n: 'new\n' }],
  ['counts too low', `${create('b/n')}+more\n`, { n: 'new\nmore\n' }],
  [
    'a fence that adds a fence',
    `Here:\n\`\`\`diff\n${create('b/n').replace('new', '```')}\`\`\`\n- done\n`,
    { n: '```\n' },
  ],
  ['a list after the diff', `${FIX}\n- Fixes b\n`, FIXED],
  ['timestamps after spaces', FIX.replaceAll('x.c', 'x.c   2024-01-02 10:00:00 +0100'), FIXED],
  ['a deep prefix', (FIX + create('b/n')).replace(/ [ab]\//g, ' /home/me/work/'), { ...FIXED, n: 'new\n' }],
])('mends, unless strict: %s', (_name, patch, expected) => {
  expect(outcome(patch)).toEqual(expected);
  expect(apply(patch)).toHaveProperty('notes.0');
  expect(apply(patch, true).status).toBe('refused');
});

test.each([
  ['unreadable-patch', 'no unified diff', 'I could not fix it.\n'],
  ['unreadable-patch', 'save it as UTF-8', Buffer.from(FIX, 'utf16le')],
  ['unreadable-patch', 'logo.png', `${FIX}Binary files a/logo.png and b/logo.png differ\n`],
  ['unreadable-patch', 'looks like a change', `${HEAD}@@ -1,4 +1,4 @@\n-a\n+A\nb\n \n-c\n+C\n`],
  ['unreadable-patch', 'limit of 32 MiB', Buffer.alloc(33 * 2 ** 20)],
  ['does-not-apply', 'reversed', FIX.replace('-b\n+B', '-B\n+b')],
  ['does-not-apply', 'already applied', `${HEAD}@@ -1,1 +1,2 @@\n a\n+b\n`],
  ['does-not-apply', 'line 4 is "c", not "C"', FIX.replace(' c\n', ' C\n')],
  ['does-not-apply', 'equally near', '--- a/twice\n+++ b/twice\n@@ -3 +3 @@\n-k\n+K\n'],
  ['does-not-apply', 'both to d/y and to y', '--- /w/d/y\n+++ /w/d/y\n@@ -1 +1 @@\n-y\n+z\n'],
  ['does-not-apply', 'no such file', '--- a/src/y\n+++ /dev/null\n@@ -1 +0,0 @@\n-y\n'],
  ['does-not-apply', 'both a file and the folder', create('b/src')],
  ['does-not-apply', 'which exists', create('b/y')],
  ['forbidden-path', 'leads out', create('b/../n')],
  ['forbidden-path', 'leads out', create('/tmp/n')],
  ['forbidden-path', 'symbolic link out', create('b/out/n')],
  ['forbidden-path', '.git', create('b/.GIT/config')],
  ['forbidden-path', 'leads out', link('src/up', '..') + link('l', 'src/up/..')],
])('refuses as %s: %s', (reason, cause, patch) => {
  expect(outcome(patch)).toEqual({ reason, message: expect.stringContaining(cause) });
});

test.each([
  ['tests/.hidden', ['tests/**'], [], true],
  ['tests/a/b', ['./tests/'], [], true],
  ['tests/a\nb/c', ['tests/**'], [], true],
  ['tests2/a', ['tests'], [], false],
  ['tests/data', ['tests', '!tests/data'], [], false],
  ['src/a.c', [], ['src'], false],
  ['Makefile', [], ['src'], true],
])('%j with forbidden %j and allowed %j is refused: %s', (path, forbidden, allowed, refused) => {
  expect(checkPaths([{ path, before: null, after: null }], { forbidden, allowed }) !== null).toBe(refused);
});
