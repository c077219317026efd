import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { summarizeImport } from '../../../src-main/workflows/import/summary.ts';
import { SAVED_FORMS } from '../../folder/support.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';
import { APR_COMP, tarballOf } from './look-alikes.ts';
import { importing } from './support.ts';

test('makes cases whose source holds no solution, and entries of the tools', async () => {
  const { run, list, read, roster } = importing('apr-comp', APR_COMP);
  const report = await run({ image: 'my/image:1' });
  expect(summarizeImport(report, false)).toBe('Imported 2 cases and 1 patch of 1 team; 2 skipped.');
  expect(report.skipped).toMatchObject([
    { name: 'maths/7/patches/guess/run.log' },
    { name: 'remote/7', reason: expect.stringContaining('from the network') },
  ]);
  expect(list('cases/maths-7')).toEqual([
    'case.yaml',
    'reference.diff',
    'source/double.py',
    'source/helper.py',
    'tests/private/private_newtest_5.py',
    'tests/public/newtest_0.py',
    'tests/public/test_1.py',
  ]);
  expect(read('cases/maths-7/reference.diff')).toContain(
    '+++ b/double.py\n@@ -1 +1 @@\n-def double(n): return n\n+def double(n): return 2 * n',
  );
  expect(list('cases/Lab-12-3')).toEqual([
    'case.yaml',
    'reference.diff',
    'source/3_buggy.c',
    'tests/public/1.in',
    'tests/public/1.out',
  ]);
  expect(read('cases/Lab-12-3/reference.diff')).toContain('+int main() { return 0; }');
  expect(report.items[1]!.notes).toEqual([expect.stringContaining('in.12.private_1.txt'), 'It has no private tests.']);
  expect(await roster()).toMatchObject({
    cases: [{ settings: { track: 'repair', image: 'my/image:1' } }, { id: 'maths-7' }],
    brokenCases: [],
    entries: [{ team: 'guess', tracks: ['repair'], warnings: [] }],
  });
});

test("a Java task keeps Maven's layout, and needs only the junit preset", async () => {
  const file = 'src/main/java/a/Twice.java';
  const { run, list, read, roster } = importing('apr-comp', {
    'meta-data.json': JSON.stringify([{ subject: 'twice', bug_id: 0, language: 'java', source_file: file }]),
    'twice/reference.java': 'right\n',
    [`twice/0/${file}`]: 'wrong\n',
    'twice/0/pom.xml': '<project><maven.compiler.source>11</maven.compiler.source></project>',
    'twice/0/dev-patch/solution.patch': `--- twice/0/${file}\n+++ twice/0/../reference.java\n@@ -1 +1 @@\n-wrong\n+right\n`,
    'twice/0/src/test/java/a/Test_0.java': '',
    'twice/0/private-tests/src/test/java/a/private_new_Test_1.java': '',
  });
  await run();
  expect(list('cases/twice-0')).toEqual([
    'case.yaml',
    'reference.diff',
    'source/pom.xml',
    `source/${file}`,
    'tests/private/a/private_new_Test_1.java',
    'tests/public/a/Test_0.java',
  ]);
  expect(read('cases/twice-0/reference.diff')).toContain(`+++ b/${file}\n@@ -1 +1 @@\n-wrong\n+right`);
  expect((await roster()).cases[0]!.settings).toMatchObject({
    packages: ['default-jdk-headless', 'junit5'],
    build: expect.stringContaining('--release 11 '),
    suite: { preset: 'junit', folder: 'src/test/java' },
  });
  expect((await roster()).rules.tracks.at(-1)!.agent_packages).toEqual(['default-jdk-headless', 'junit5']);
});

test("a new track's managed agents get what builds and tests its cases, unless the image is the organizer's", async () => {
  const packagesWith = async (options: { image?: string }) => {
    const { run, roster } = importing('apr-comp', APR_COMP);
    await run(options);
    return (await roster()).rules.tracks.at(-1)!.agent_packages;
  };
  expect(await packagesWith({})).toEqual(['python3-pytest-timeout', 'gcc', 'libc6-dev']);
  expect(await packagesWith({ image: 'my/image:1' })).toBeUndefined();
});

test('keeps for tools the correct programs that a task lists, but no copy of its reference', async () => {
  const [task] = JSON.parse(APR_COMP['meta-data.json']);
  const correct_files = ['a', 'copy', 'gone'].map((name) => `maths/ans/${name}.py`);
  const { run, list, roster, folder } = importing('apr-comp', {
    ...APR_COMP,
    'meta-data.json': JSON.stringify([{ ...task, correct_files }]),
    'base/maths/correct/a.py': 'def double(n): return n * 2\n',
    'base/maths/correct/copy.py': 'def double( n ):\r\n  return n+n',
    'base/maths/correct/unlisted.py': 'def double(n): return sum([n, n])\n',
  });
  expect((await run()).notes).toContainEqual(expect.stringContaining('correct programs'));
  expect(list('cases/maths-7/correct')).toEqual(['a.py']);
  expect(list('cases/maths-7/source')).toEqual(['double.py', 'helper.py']);
  expect((await roster()).cases[0]!.settings.meta_data?.correct_folder).toBe('correct');
  rmSync(join(folder, 'cases/maths-7/correct'), { recursive: true });
  expect((await roster()).brokenCases[0]!.problem.cause).toContain('no files in a folder "correct"');
});

test('a case that an earlier release imported is kept, and the note says what it lacks', async () => {
  const { run, folder, read } = importing('apr-comp', APR_COMP);
  await run();
  writeFiles(folder, {
    'cases/maths-7/case.yaml': read('cases/maths-7/case.yaml').replace(/^meta_data:[^]*/m, ''),
    'cases/Lab-12-3/case.yaml': 'track: [',
  });
  expect((await run()).items.slice(0, 2)).toMatchObject([
    { action: 'kept', notes: [expect.stringContaining('lacks meta_data, as when an earlier release')] },
    { action: 'kept', notes: [expect.stringContaining('case.yaml differs')] },
  ]);
});

test('a dry run writes nothing, and a second run keeps edits and adds only what is missing', async () => {
  const { run, folder, read } = importing('apr-comp', APR_COMP);
  const planned = await run({ dryRun: true });
  expect(existsSync(folder)).toBe(false);
  expect(await run()).toEqual(planned);

  writeFiles(folder, { 'cases/maths-7/case.yaml': 'track: build\n', 'cases/Lab-12-3/notes.md': '' });
  rmSync(join(folder, 'entries/guess'), { recursive: true });
  expect((await run()).items.map(({ action }) => action)).toEqual(['kept', 'unchanged', 'create']);
  expect(read('cases/maths-7/case.yaml')).toBe('track: build\n');
});

test.each(Object.entries(SAVED_FORMS))('reads meta-data.json saved with %s', async (_form, save) => {
  const { run } = importing('apr-comp', { ...APR_COMP, 'meta-data.json': save(APR_COMP['meta-data.json']) });
  expect((await run({ dryRun: true })).items).toHaveLength(3);
});

test("installs what the benchmark's Dockerfile gets from pip", async () => {
  const { run, roster } = importing('apr-comp', {
    ...APR_COMP,
    Dockerfile: 'RUN pip3 install -q pytest \\\n  numpy==1.2 && ls\n',
  });
  await run();
  expect((await roster()).cases[1]!.settings.packages).toEqual([
    'python3',
    'python3-pytest',
    'python3-pytest-timeout',
    'python3-numpy',
  ]);
});

test('takes a source from its archive, less the tests and the reference', async () => {
  const names = ['solution.js', 'lib/a.js', 'reference.js', 'test/test_0.js', 'test/private_test_1.js'];
  const { run, list, roster } = importing('apr-comp', {
    'meta-data.json': '[{"subject": "s", "bug_id": 0, "source_file": "solution.js", "test_framework": "mocha"}]',
    's/0/src.tar.gz': await tarballOf(Object.fromEntries(names.map((name) => [`src/${name}`, '']))),
  });
  await run();
  expect(list('cases/s-0')).toEqual([
    'case.yaml',
    'source/lib/a.js',
    'source/solution.js',
    'tests/private/private_test_1.js',
    'tests/public/test_0.js',
  ]);
  expect((await roster()).cases[0]!.settings.suite?.folder).toBe('test');
});

test('skips a task that leads out of the benchmark, repeats another or is malformed', async () => {
  const task = { subject: 'maths', bug_id: 7, source_file: 'double.py' };
  const tasks = [task, task, { ...task, subject: '..' }, { ...task, subject: 'linked' }, { bug_id: 1 }];
  const { run, source } = importing('apr-comp', { ...APR_COMP, 'meta-data.json': JSON.stringify(tasks) });
  symlinkSync(scratchFolder({ '7/double.py': '' }), join(source, 'linked'));
  expect((await run()).skipped.map(({ reason }) => reason)).toEqual(
    ['not a diff', 'already becomes cases/maths-7', 'leads out', 'leads out', '"subject" is missing'].map((part) =>
      expect.stringContaining(part),
    ),
  );
});

test('says why it cannot start', async () => {
  await expect(importing('apr-comp', {}).run()).rejects.toThrow('There is no meta-data.json here.');
  await expect(importing('apr-comp', { 'meta-data.json': '[\n{"a" 1}]' }).run()).rejects.toThrow(
    'meta-data.json:2: This is not valid JSON',
  );
  await expect(importing('apr-comp', APR_COMP).run({ team: 'a' })).rejects.toThrow('--team means nothing');
});

test('takes one file for a list of one, and does not guess at a time limit', async () => {
  const [task] = JSON.parse(APR_COMP['meta-data.json']);
  const { run, list } = importing('apr-comp', {
    ...APR_COMP,
    'maths/7/words.txt': '',
    'meta-data.json': JSON.stringify([
      { ...task, Extra_Files: 'words.txt' },
      { ...task, test_timeout: '2 min' },
    ]),
  });
  const { skipped } = await run();
  expect(list('cases/maths-7/source')).toContain('words.txt');
  expect(skipped.map(({ reason }) => reason)).toContainEqual(
    expect.stringContaining('"test_timeout" must be a number'),
  );
});
