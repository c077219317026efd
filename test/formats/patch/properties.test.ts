import fc from 'fast-check';
import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { applyPatch } from '../../../src-main/formats/patch/apply/apply.ts';
import { changesBetween } from '../../../src-main/formats/patch/diff/compare-trees.ts';
import { hashChanges, measureChanges } from '../../../src-main/formats/patch/diff/measure.ts';
import { renderDiff } from '../../../src-main/formats/patch/diff/render.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';
import { memorySource } from './memory-source.ts';

type Files = Record<string, string>;

const line = fc.constantFrom(
  'a\n',
  'b\n',
  'c\n',
  '\n',
  'a\r\n',
  '\xe9\n',
  '-- a/x\n',
  '++ b/x\n',
  '- \n',
  '```\n',
  '@@ -1 +1 @@\n',
  'end',
);
const text = fc.array(line, { maxLength: 25, size: 'max' }).map((lines) => lines.join(''));
const anything = fc.oneof(
  text,
  text.map((body) => `#!${body}`),
  text.map((body) => `\0${body.repeat(40)}`),
  fc.constant('->x'),
);
const PATHS = ['x', 'a/x', 'b/x', 'src/x', 'src/two words', 'é "q".c', 'x.orig'];

/** Each path is kept, edited, replaced, added, deleted or moved. */
function treePairs(content: fc.Arbitrary<string>, paths: string[]) {
  const fate = fc.tuple(fc.constantFrom(...paths), content, content, line, fc.nat(60), fc.nat(6));
  return fc.uniqueArray(fate, { selector: ([path]) => path.replace('/in', ''), minLength: 1 }).map((fates) => {
    const [before, after]: [Files, Files] = [{}, {}];
    for (const [path, old, other, inserted, at, kind] of fates) {
      const edited = old.startsWith('->') ? other : old.slice(0, at) + inserted + old.slice(at + 2);
      if (kind !== 0) before[path] = old;
      if (kind !== 1)
        after[kind === 2 ? `${path}${paths === PATHS ? '.moved' : '/in'}` : path] =
          kind === 3 ? other : kind === 4 ? old : edited;
    }
    return [before, after] as const;
  });
}
const gitPairs = treePairs(anything, [...PATHS, 'tab\there']);

function write(folder: string, files: Files) {
  mkdirSync(folder, { recursive: true });
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (content.startsWith('->')) symlinkSync(content.slice(2), join(folder, path));
    else writeFiles(folder, { [path]: content.startsWith('#!') ? content : Buffer.from(content, 'latin1') });
    if (content.startsWith('#!')) writeFiles(folder, { [path]: Buffer.from(content, 'latin1') });
  }
}

function expectGives(patch: Buffer, before: Files, after: Files) {
  const wanted = changesBetween(memorySource(before), memorySource(after));
  for (const strict of [true, false]) {
    const result = applyPatch(patch, memorySource(before), { strict });
    expect(result, patch.toString('latin1')).not.toHaveProperty('failure');
    const changes = result.status === 'applied' ? result.changes : [];
    expect(hashChanges(changes), patch.toString('latin1')).toBe(hashChanges(wanted));
    if (strict && changes.some(({ from }) => from !== undefined) && /^similarity/m.test(patch.toString())) {
      expectGives(renderDiff(changes), before, after);
    }
  }
}

test('a diff made by git gives the second tree', () => {
  const script = `git init -q --bare g; export GIT_DIR=g
    git --work-tree=old add -A; old=$(git write-tree); rm -f g/index
    git --work-tree=new add -A; git diff-tree -p --binary -C $old $(git write-tree)`;
  const property = fc.property(gitPairs, ([before, after]) => {
    const cwd = scratchFolder();
    write(join(cwd, 'old'), before);
    write(join(cwd, 'new'), after);
    expectGives(spawnSync('sh', ['-ec', script], { cwd, env: { PATH: process.env.PATH } }).stdout, before, after);
  });
  fc.assert(property, { seed: 1, numRuns: 40, endOnFailure: true });
}, 60_000);

test('a diff made by diff -ruN gives the second tree', () => {
  // It cannot show that an empty file came or went.
  const pairs = treePairs(
    text.map((body) => `${body}.`),
    PATHS,
  );
  const property = fc.property(pairs, ([before, after]) => {
    const cwd = scratchFolder();
    write(join(cwd, 'old'), before);
    write(join(cwd, 'new'), after);
    expectGives(
      spawnSync('diff', ['-ruN', 'old', 'new'], { cwd, env: { PATH: process.env.PATH, TZ: 'EST5' } }).stdout,
      before,
      after,
    );
  });
  fc.assert(property, { seed: 2, numRuns: 80, endOnFailure: true });
}, 60_000);

test('a rendered diff gives the second tree', () => {
  const property = fc.property(gitPairs, ([before, after]) => {
    expectGives(renderDiff(changesBetween(memorySource(before), memorySource(after))), before, after);
  });
  fc.assert(property, { seed: 3, numRuns: 500, endOnFailure: true });
}, 60_000);

test('git applies a rendered diff, and gets the second tree', () => {
  const script = `git init -q --bare g; export GIT_DIR=g
    git --work-tree=old add -A; git apply --cached --whitespace=nowarn; git write-tree; rm -f g/index
    git --work-tree=new add -A; git write-tree`;
  const property = fc.property(gitPairs, ([before, after]) => {
    const input = renderDiff(changesBetween(memorySource(before), memorySource(after)));
    fc.pre(input.length > 0);
    const cwd = scratchFolder();
    write(join(cwd, 'old'), before);
    write(join(cwd, 'new'), after);
    const git = spawnSync('sh', ['-ec', script], { cwd, input, env: { PATH: process.env.PATH } });
    expect(git.stdout.toString(), `${git.stderr}${input}`).toMatch(/^(\w+\n)\1$/);
  });
  fc.assert(property, { seed: 5, numRuns: 30, endOnFailure: true });
}, 60_000);

test('a damaged diff gives a result or a refusal, and never an exception', () => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(40), fc.oneof(line, fc.string({ unit: 'binary', maxLength: 3 }))), {
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.property(gitPairs, damage, ([before, after], cuts) => {
    let patch = renderDiff(changesBetween(memorySource(before), memorySource(after))).toString('latin1');
    for (const [place, length, noise] of cuts) {
      const at = place % (patch.length + 1);
      patch = patch.slice(0, at) + noise + patch.slice(at + length);
    }
    const result = applyPatch(Buffer.from(patch, 'latin1'), memorySource(before), { strict: false });
    if (result.status === 'refused') expect(result.failure.message).toMatch(/\.$/);
    if (result.status === 'applied')
      for (const { path } of result.changes) expect(path).not.toMatch(/^\/|(^|\/)\.\.(\/|$)/);
  });
  fc.assert(property, { seed: 4, numRuns: 1500, endOnFailure: true });
}, 60_000);

test('counts the changed lines of a large file exactly', () => {
  const lines = (changed: string) =>
    Array.from({ length: 40_000 }, (_none, at) => `${at % 2 ? changed : ''}${at}\n`).join('');
  const changes = changesBetween(memorySource({ x: lines('old') }), memorySource({ x: lines('new') }));
  expect(measureChanges(changes)).toEqual({ linesAdded: 20_000, linesRemoved: 20_000, filesChanged: 1 });
});

test("applies git's binary delta", () => {
  const old = Array.from({ length: 20_000 }, (_none, at) => `\0${at}`).join('');
  const [before, after] = [{ x: old }, { x: `${old.slice(0, 90_000)}new${old.slice(90_010)}` }];
  const cwd = scratchFolder({ 'a/x': before.x, 'b/x': after.x });
  const args = ['diff', '--no-index', '--no-prefix', '--binary', 'a', 'b'];
  const patch = spawnSync('git', args, { cwd, env: { PATH: process.env.PATH } }).stdout;
  expect(patch.toString()).toContain('\ndelta ');
  expectGives(patch, before, after);
}, 60_000);
