import { execFileSync } from 'node:child_process';
import { renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { imageSourceOf } from '../../src-main/folder/cases/image-source.ts';
import { sealCase } from '../../src-main/folder/cases/seal.ts';
import { describeProblem } from '../../src-main/lib/errors.ts';
import { hashBytes } from '../../src-main/lib/hash.ts';
import { loadTree } from '../../src-main/model/content/tree.ts';
import { writeFiles } from '../support/files/scratch.ts';
import { readSmall, SAVED_FORMS, SMALL } from './support.ts';

const YAML = 'cases/sum/case.yaml';
const PUBLIC = 'cases/sum/tests/public';

test.each(Object.entries(SAVED_FORMS))('a case saved with %s is the same case', async (_form, save) => {
  const files = {
    ...SMALL,
    [YAML]: `${SMALL[YAML]}checker: ./check.sh\n`,
    'cases/sum/check.sh': 'cmp "$2" "$3"\n',
    [`${PUBLIC}/2.sh`]: 'true\n',
  };
  const saved = Object.entries(files).map(([path, text]) => [path, path.includes('/source/') ? text : save(text)]);
  const [plain, other] = [await readSmall(files), await readSmall(Object.fromEntries(saved))];
  expect(other.cases.map(({ hash }) => hash)).toEqual(plain.cases.map(({ hash }) => hash));
  expect(other.cases).toHaveLength(2);
});

test('litter, letter case, times and titles do not change a case, but its source and tests do', async () => {
  const hashOf = async (...args: Parameters<typeof readSmall>) => (await readSmall(...args)).cases[0]!.hash;
  const plain = await hashOf();
  const litter = [
    'cases/.DS_Store',
    `${PUBLIC}/1.in~`,
    `${PUBLIC}/._1.out`,
    'cases/sum/source/.git/HEAD',
    `${YAML}.bak`,
  ];
  expect(
    await hashOf(
      { ...Object.fromEntries(litter.map((path) => [path, 'x'])), [YAML]: `${SMALL[YAML]}title: Sum\n` },
      (folder) => {
        renameSync(join(folder, PUBLIC, '1.in'), join(folder, PUBLIC, '1.IN'));
        renameSync(join(folder, YAML), join(folder, 'cases/sum/Case.yml'));
        utimesSync(join(folder, 'cases/sum/source/sum.sh'), 1, 1);
      },
    ),
  ).toBe(plain);
  expect(await hashOf({ 'cases/sum/source/sum.sh.orig': '' })).not.toBe(plain);
  expect(await hashOf({ [`${PUBLIC}/1.out`]: '4\n' })).not.toBe(plain);
});

test.each([
  ['exact text', 'exact', Buffer.from('\ufeffa\r\n')],
  ['binary data', 'lines', Buffer.from([1, 0, 13, 10])],
  ['binary data that starts like UTF-16', 'lines', Buffer.from([0xff, 0xfe, 0x93, 0x71, 0x0d, 0x8a])],
  ['mixed line ends', 'lines', Buffer.from('a\r\nb\n')],
])('%s keeps its bytes', async (_kind, compare, bytes) => {
  const { cases, testSet } = await readSmall({
    [YAML]: `${SMALL[YAML]}compare: ${compare}\n`,
    [`${PUBLIC}/1.in`]: bytes,
  });
  expect(testSet(cases[0]!.tests.public).tests).toMatchObject([{ input: hashBytes(bytes) }]);
  expect(cases[0]!.warnings).toHaveLength(compare === 'exact' ? 1 : 0);
});

test('sorts tests naturally, pairs accented names however they are encoded, and keeps other files apart', async () => {
  const names = ['10.sh', '2.sh', 'e\u0301 a.in', '\u00e9 a.out', 'big/1.sh', 'data/helper.sh', 'test_sum.py'];
  const { cases, testSet } = await readSmall(Object.fromEntries(names.map((name) => [`${PUBLIC}/${name}`, ''])));
  const { tests, files } = testSet(cases[0]!.tests.public);
  expect(tests.map(({ name }) => name)).toEqual(['1', '2', '10', 'big/1', '\u00e9 a']);
  expect(files.map(({ path }) => path)).toEqual(['data/helper.sh', 'test_sum.py']);
  expect(testSet(cases[0]!.tests.private)).toEqual({ tests: [], files: [] });
});

test.each([
  [{ [YAML]: 'track: repiar\n' }, `${YAML}:1: competition.yaml has no track "repiar". Did you mean "repair"?`],
  [{ [YAML]: 'track: repair\nimage: a\npackages: [gcc]\n' }, `${YAML}:3: Both "image" and "packages"`],
  [{ [YAML]: 'track: repair\npackages: [--hook=x]\n' }, 'not the name of a Debian package'],
  [{ [YAML]: `track: repair\npackages: ["gcc (>= 1')"]\n` }, 'not the name of a Debian package'],
  [{ [YAML]: 'track: repair\npackages: ["gcc |"]\n' }, 'not the name of a Debian package'],
  [{ [YAML]: 'track: repair\n' }, 'input/output tests but no "run"'],
  [{ [YAML]: 'track: repair\nchecker: ../tool/case.yaml\n' }, `${YAML}:2: The case has no checker`],
  [{ [YAML]: 'track: repair\nsuite:\n  command: x\n  folder: a/../..\n' }, `${YAML}:4: This folder leads out`],
  [{ [`${PUBLIC}/2.in`]: '' }, `${PUBLIC}/2.in: This input has no expected output.`],
  [{ [`${PUBLIC}/2.out`]: '' }, `${PUBLIC}/2.out: This expected output has no input.`],
  [{ [`${PUBLIC}/1.sh`]: '' }, 'Two tests are called "1".'],
  [{ 'cases/sum/tests/hidden/1.sh': '' }, 'cases/sum/tests/hidden: This is in neither suite'],
])('broken case %# says why and stops no other', async (files, message) => {
  const { cases, brokenCases } = await readSmall(files);
  expect(cases.map(({ id }) => id)).toEqual(['tool']);
  expect(describeProblem(brokenCases[0]!.problem)).toContain(message);
});

test('a broken case keeps its track and set where they can be made out', async () => {
  const { brokenCases } = await readSmall({
    [YAML]: 'track: "repair"\nset: hidden # final\nrun: [\n',
    'cases/void/case.yaml': 'track: build\n',
  });
  expect(brokenCases).toMatchObject([
    { id: 'sum', track: 'repair', set: 'hidden' },
    { id: 'void', track: 'build', set: 'public', problem: { cause: 'This case has no source folder.' } },
  ]);
});

test.each(['set: hiden', 'sett: hidden', '  set: hidden', 'set: private', 'set = hidden', 'set: pubic'])(
  'a case that says "%s" is in neither set for sure, which keeps its name out of exports',
  async (line) => {
    const { brokenCases } = await readSmall({ [YAML]: `track: repair\n${line}\n` });
    expect(brokenCases).toMatchObject([{ id: 'sum', track: null }]);
  },
);

test("a source keeps links and the order of its times, and a Dockerfile's context holds no secret", async () => {
  const files = {
    [YAML]: `${SMALL[YAML]}dockerfile: Dockerfile\n`,
    'cases/sum/Dockerfile': 'FROM x\n',
    'cases/sum/reference.diff': 'x',
    'cases/sum/source/z': '#!',
  };
  const { cases, blobs } = await readSmall(files, (folder) => {
    symlinkSync('../reference.diff', join(folder, 'cases/sum/source/link'));
    utimesSync(join(folder, 'cases/sum/source/z'), 1, 1);
  });
  expect(loadTree(blobs, cases[0]!.source)).toMatchObject([
    { kind: 'link', target: '../reference.diff' },
    { path: 'sum.sh', timeRank: 1, executable: false },
    { path: 'z', timeRank: 0, executable: true },
  ]);
  expect(imageSourceOf(cases[0]!, blobs)).toMatchObject({
    context: ['Dockerfile', 'source/link', 'source/sum.sh', 'source/z'].map((path) => ({ path })),
  });
  expect(imageSourceOf(cases[1]!, blobs)).toEqual({ kind: 'packages', packages: [] });
});

test('a seal notices changed, added and removed files, but not what a kit withholds', async () => {
  const { folder, read, cases } = await readSmall(
    { 'cases/sum/tests/private/a.sh': '', 'cases/sum/source/a\\b': '' },
    (root) => symlinkSync('nowhere', join(root, 'cases/sum/source/link')),
  );
  await sealCase(folder, 'sum');
  execFileSync('sha256sum', ['--check', '--strict', 'checksums.sha256'], { cwd: join(folder, 'cases/sum') });
  expect((await read()).cases[0]).toMatchObject({ hash: cases[0]!.hash, seal: { status: 'intact' } });

  rmSync(join(folder, 'cases/sum/tests/private'), { recursive: true });
  writeFiles(folder, { 'kit.json': '{}' });
  expect((await read()).cases[0]).toMatchObject({ tests: { private: null }, seal: { status: 'intact' } });

  rmSync(join(folder, 'kit.json'));
  writeFiles(folder, { 'cases/sum/source/new': '', 'cases/sum/source/sum.sh': '' });
  const changed = ['source/new', 'source/sum.sh', 'tests/private/a.sh'];
  expect((await read()).cases[0]!.seal).toEqual({ status: 'mismatch', changed });
});

test.each([
  ['tests/**, Makefile', 'Write several as [a, b]'],
  ['\n  tests/**\n  Makefile', 'Write several as [a, b]'],
  ['\n  -tests\n  -Makefile', 'Write several as [a, b]'],
  ['[“tests/**”]', 'Type plain quotes'],
])('refuses `forbidden: %j`, which would forbid nothing', async (written, cure) => {
  const { brokenCases } = await readSmall({ 'cases/tool/case.yaml': `track: build\nforbidden: ${written}\n` });
  expect(brokenCases).toMatchObject([{ problem: { line: 2, cure: expect.stringContaining(cure) } }]);
});

test.each(['my tests/**', 'src/*.{c, h}', 'a,v'])('takes `forbidden: %s` for one glob', async (glob) => {
  const { cases } = await readSmall({ 'cases/tool/case.yaml': `track: build\nforbidden: ${glob}\n` });
  expect(cases[1]!.settings.forbidden).toEqual([glob]);
});

test('packages are names or relations, however they are spaced', async () => {
  const { cases } = await readSmall({
    [YAML]: 'track: repair\nrun: x\npackages: g++ make(>=4.3), gawk|mawk ( << 1:2~ ) ed\n',
  });
  expect(cases[0]!.settings.packages).toEqual(['g++', 'make (>= 4.3)', 'gawk | mawk (<< 1:2~)', 'ed']);
});
