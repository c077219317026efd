import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import install from '../../src-main/agent/runtime/install.sh?raw';
import { PACKAGE_ROOT } from '../../src-main/lib/installation/assets.ts';
import { shellScript } from '../../src-main/sandbox/shell-script.ts';
import { rpmBuild } from '../../src-main/workflows/import/build-bench/rpm-case.ts';
import { FOLLOW_SERIES } from '../../src-main/workflows/import/debian/series.ts';

test('a script loses its comment lines and nothing else', () => {
  const files = ['#!/bin/sh\n# why\nif true; then\n  # why\n', '\n  echo "${#1}" $# \'a # b\'\nfi\n'];
  expect(shellScript(...files)).toBe('#!/bin/sh\nif true; then\n\n  echo "${#1}" $# \'a # b\'\nfi\n');
});

// The resident shell takes only ASCII, sh chokes on a carriage return, and files are joined end to end.
test('every shell file is ASCII, and each of its lines ends in a line feed alone', () => {
  const folder = join(PACKAGE_ROOT, 'src-main');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.sh'));
  expect(files).not.toEqual([]);
  expect(files.filter((path) => !/^[\n -~]*\n$/.test(readFileSync(join(folder, path), 'latin1')))).toEqual([]);
});

// A change here makes users build an image again, or gives a case that they import again a new version.
test("scripts that go into an image's tag or a case's version do not change by accident", () => {
  const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);
  expect([shellScript(install), FOLLOW_SERIES, rpmBuild('input/a.spec')].map(digest)).toEqual([
    '91e623c9dfa56758',
    '33f09662ed87344f',
    '1fb7dc8be248ff7b',
  ]);
});
