import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { diagnoseCase } from '../../../src-main/calibration/index.ts';
import type { Competition } from '../../../src-main/competition/competition.ts';
import { hashBytes } from '../../../src-main/lib/hash.ts';
import {
  checkCases,
  createCase,
  generateTests,
  listRemoved,
  readTestFiles,
  regenerateTests,
  removeCase,
  removeTest,
  replaceReference,
  replaceSource,
  restoreRemoved,
  saveCaseFile,
  saveTest,
} from '../../../src-main/workflows/cases/index.ts';
import { listWaiting } from '../../../src-main/workflows/cases/tests/waiting-inputs.ts';
import { addEntry } from '../../../src-main/workflows/entries/add-entry.ts';
import { freeze } from '../../../src-main/workflows/final/freeze.ts';
import { competitionOf, DOUBLE, teamFiles, verdictsByTeam } from '../../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';
import { zipOf } from '../../support/files/zip.ts';

const FIX = DOUBLE.fix('echo $((n + n))');
const read = (competition: Competition, path: string) => readFileSync(join(competition.folder, path), 'utf8');
const dropOf = (name: string, files: Record<string, string | Uint8Array>) => join(scratchFolder(files), name);

describe('adding an entry', () => {
  const add = async (competition: Competition, team: string, dropped: string, replace = false) =>
    addEntry(competition, { team, dropped, replace });

  test.each([
    ['a whole entry', 'x', { 'x/patches/double/1.diff': FIX }],
    ['its patches folder', 'patches', { 'patches/double/1.diff': FIX }],
    ['a folder of cases', 'x', { 'x/double/1.diff': FIX, 'x/.DS_Store': '' }],
    ["one case's folder", 'double', { 'double/1.diff': FIX }],
    ['a zip with a wrapping folder', 'x.zip', { 'x/patches/double/1.diff': FIX, '__MACOSX/x/._a': '' }],
    ["a zip of one case's folder", 'x.zip', { 'double/1.diff': FIX }],
  ])('takes %s', async (_, name, files) => {
    const competition = competitionOf(DOUBLE.files());
    await add(competition, '007', dropOf(name, name.endsWith('.zip') ? { [name]: await zipOf(files) } : files));
    expect(read(competition, 'entries/007/patches/double/1.diff')).toBe(FIX);
  });

  test("keeps an agent's zip byte for byte, since its hash is its version", async () => {
    const competition = competitionOf(DOUBLE.files());
    const zip = await zipOf({ 'agent.yaml': 'schema_version: "0.1"\n', 'src/main.py': '' });
    await add(competition, 'a', dropOf('mine.zip', { 'mine.zip': zip }));
    expect(hashBytes(readFileSync(join(competition.folder, 'entries/a/agent-submission.zip')))).toBe(hashBytes(zip));
  });

  test('replaces only when told to, in any letter case, and keeps the old entry and its settings', async () => {
    const old = { 'entries/Ada/patches/double/0.diff': 'old', 'entries/Ada/entry.yaml': 'name: Ada\n' };
    const competition = competitionOf({ ...DOUBLE.files(), ...old });
    const dropped = dropOf('x', { 'x/double/1.diff': FIX });
    expect(await add(competition, 'ada', dropped)).toMatchObject({ status: 'exists', team: 'Ada' });
    expect(readdirSync(join(competition.folder, 'entries/Ada/patches/double'))).toEqual(['0.diff']);
    const added = await add(competition, 'ada', dropped, true);
    expect(readdirSync(join(competition.folder, 'entries/Ada/patches/double'))).toEqual(['1.diff']);
    expect(read(competition, 'entries/Ada/entry.yaml')).toBe('name: Ada\n');
    expect(added.status === 'added' && read(competition, `${added.oldKeptAt}/patches/double/0.diff`)).toBe('old');
  });

  test('refuses bad names, links and what offers nothing, and writes none of them', async () => {
    const competition = competitionOf(DOUBLE.files());
    const good = dropOf('x', { 'x/double/1.diff': FIX });
    for (const team of ['', '..', 'a/b', 'nul', 'team.bak'])
      await expect(add(competition, team, good)).rejects.toThrow(/cannot be/);
    await expect(add(competition, 'a', dropOf('x', { 'x/duoble/1.diff': FIX }))).rejects.toThrow(
      /Did you mean "double"/,
    );
    symlinkSync('1.diff', join(good, 'double/2.diff'));
    await expect(add(competition, 'a', good)).rejects.toThrow(/symbolic link/);
    expect(readdirSync(join(competition.folder, 'entries'))).toEqual([]);
  });
});

describe('a new case', () => {
  const form = { track: 'repair', title: 'no', run: 'sh double.sh', artifacts: '*.{a,so}, prog', image: '' };

  test('takes a repaired copy as its fix, and keeps times and modes but no history', async () => {
    const competition = competitionOf({});
    const files = { 'double.sh': DOUBLE.broken, configure: '#!/bin/sh\n', '.git/HEAD': 'the fix' };
    const source = scratchFolder(files);
    utimesSync(join(source, 'configure'), 1000, 1000);
    await createCase(competition, {
      id: '007',
      form,
      source,
      fix: scratchFolder({ ...files, 'double.sh': 'read n\n' }),
    });
    const [made] = (await competition.roster()).cases;
    expect(made).toMatchObject({ id: '007', settings: { title: 'no', artifacts: ['*.{a,so}', 'prog'] } });
    expect(read(competition, 'cases/007/reference.diff')).toMatch(/^-echo \$n$/m);
    const { mtimeMs, mode } = statSync(join(competition.folder, 'cases/007/source/configure'));
    expect([mtimeMs, mode & 0o100]).toEqual([1_000_000, 0o100]);
    expect(existsSync(join(competition.folder, 'cases/007/source/.git'))).toBe(false);
  });

  test('leaves what a build made out of the reference, and says so', async () => {
    const competition = competitionOf({});
    const elf = (tail: string) => Buffer.from(`\x7fELF\0${tail}`, 'latin1');
    const files = { 'double.sh': DOUBLE.broken, 'Makefile.in': 'all:\n', 'old.o': elf('old') };
    const built = { 'a.out': elf(''), 'old.o': elf('new'), prog: 'echo\n', 'config.status': '', Makefile: 'all:\n' };
    const written = { 'double.sh': 'read n\n', 'new.h': '', 'icon.png': Buffer.from('\x89PNG\0', 'latin1') };
    const fix = scratchFolder({ ...files, ...built, ...written, 'build/CMakeCache.txt': '', 'build/x.txt': '' });
    const { notes } = await createCase(competition, { id: 'a', form, source: scratchFolder(files), fix });
    expect(read(competition, 'cases/a/reference.diff').match(/(?<=^diff --git a\/)\S+/gm)).toEqual([
      'double.sh',
      'icon.png',
      'new.h',
    ]);
    expect(notes).toEqual([expect.stringMatching(/leaves out 7 built files: Makefile, a\.out, /)]);
  });

  test('takes a lone repaired file as its fix, unless it could be several', async () => {
    const competition = competitionOf({});
    const source = scratchFolder({ 'src/double.sh': DOUBLE.broken, 'a/x.h': '1\n', 'b/x.h': '1\n' });
    const create = (id: string, name: string) =>
      createCase(competition, { id, form, source, fix: dropOf(name, { [name]: 'read n\n' }) });
    expect((await create('a', 'double.sh')).notes).toEqual([]);
    expect((await create('b', 'fixed.sh')).notes).toEqual(['fixed.sh was taken for the repaired src/double.sh.']);
    expect(read(competition, 'cases/a/reference.diff')).toMatch(/^\+\+\+ b\/src\/double.sh\n[^]*^-echo \$n$/m);
    await expect(create('c', 'x.h')).rejects.toMatchObject({
      field: 'fix',
      message: expect.stringContaining('several'),
    });
  });

  test('keeps its inputs through a mistyped build, adds every drop, and shows an output that disagrees', async () => {
    const competition = competitionOf({});
    const source = scratchFolder({ 'double.sh': DOUBLE.broken });
    const drops = [
      { 'a.in': '1\n', 'a.out': '2\n', 'b.in': '2\n' },
      { 'a.in': '3\n', 'b.out': '5\n', 'c.out': '' },
    ];
    const inputs = {
      public: [dropOf('one.txt', { 'one.txt': '4\n' })],
      private: drops.map((each) => scratchFolder(each)),
    };
    const fix = dropOf('fix.diff', { 'fix.diff': FIX });
    await createCase(competition, {
      id: 'a',
      form: { track: 'repair', run: 'sh double.sh', build: 'mkae' },
      source,
      fix,
      inputs,
    });
    const make = (prefer?) =>
      generateTests(competition, { case: 'a', suite: 'private', inputs: [], runner: 'host', prefer });
    const waiting = () => listWaiting(competition.folder, 'a').map(({ path }) => path);
    await expect(make()).rejects.toThrow('does not build');
    expect(waiting()).toHaveLength(7);

    const before = read(competition, 'cases/a/case.yaml');
    await saveCaseFile(competition, { case: 'a', before, text: before.replace('mkae', 'exit 0') });
    const { added, refused } = await make();
    expect(added.map(({ suite, name }) => `${suite}/${name}`)).toEqual(['public/one', 'private/a', 'private/a-2']);
    expect(refused).toEqual([
      { input: 'c.out', message: 'No input has the name of this output.' },
      { input: 'b.in', message: 'Its .out has "5" on line 1, where the reference prints "4".', disagrees: true },
    ]);
    expect(waiting()).toEqual(['b.in', 'b.out', 'c.out']);
    await make('reference');
    expect([read(competition, 'cases/a/tests/private/b.out'), waiting()]).toEqual(['4\n', ['c.out']]);
  });

  test('is not written when it is refused', async () => {
    const competition = competitionOf(DOUBLE.files());
    const good = { id: 'new', form, source: scratchFolder({ 'double.sh': DOUBLE.broken }), fix: null };
    await expect(createCase(competition, { ...good, id: 'Double' })).rejects.toThrow(/already a case "double"/);
    await expect(createCase(competition, { ...good, form: { track: 'none' } })).rejects.toThrow(/no track "none"/);
    await expect(createCase(competition, { ...good, fix: good.source })).rejects.toThrow(/changes nothing/);
    await expect(createCase(competition, { ...good, source: competition.folder })).rejects.toThrow(
      /holds the competition/,
    );
    expect(readdirSync(join(competition.folder, 'cases'))).toEqual(['double']);
  });
});

describe('generating tests', () => {
  const request = { case: 'double', suite: 'private', runner: 'host' } as const;

  test('keeps what the reference answers steadily, says why not for the rest, and overwrites nothing', async () => {
    const competition = competitionOf({
      ...DOUBLE.files('double', { validator: 'valid.sh' }),
      'cases/double/valid.sh': 'read n\n[ "$n" -ge 0 ]\n',
      'cases/double/reference.diff': DOUBLE.fix('case $n in 0) exit 3;; 1) echo $$;; *) echo $((n * 2));; esac'),
    });
    const inputs = scratchFolder({
      'five.in': Buffer.from('\ufeff6\r\n', 'utf16le'),
      'again.txt': '2\r\n',
      crash: '0\n',
      minus: '-1\n',
      unsteady: '1\n',
    });
    const { added, refused } = await generateTests(competition, { ...request, inputs: [inputs] });
    expect(added).toEqual([{ suite: 'private', name: 'five-2' }]);
    const texts = ['five.in', 'five-2.in', 'five-2.out'].map((name) =>
      read(competition, `cases/double/tests/private/${name}`),
    );
    expect(texts).toEqual(['5\n', '6\n', '12\n']);
    expect(refused.map(({ input, message }) => `${input}: ${message}`)).toEqual([
      'again.txt: It is the same input as public/two.',
      expect.stringMatching(/^crash: The reference .*3/),
      "minus: The case's validator refuses it.",
      'unsteady: The reference printed something else the second time.',
    ]);
  });

  test('mends a case whose own inputs have no output', async () => {
    const competition = competitionOf({ ...DOUBLE.files(), 'cases/double/tests/public/nine.in': '9\n' });
    expect((await competition.roster()).brokenCases).toHaveLength(1);
    await generateTests(competition, { ...request, inputs: [] });
    expect(read(competition, 'cases/double/tests/public/nine.out')).toBe('18\n');
    expect((await competition.roster()).brokenCases).toEqual([]);
  });
});

describe('changing a case', () => {
  const runner = 'host';
  const five = { case: 'double', suite: 'private', kind: 'io', name: 'five' } as const;
  const seal = async (competition: Competition) => (await checkCases(competition, { runner, seal: true, tries: 1 }))[0];
  const versionOf = async (competition: Competition) => (await competition.reading()).current.cases[0];
  const healthOf = async (competition: Competition) => {
    const [{ rules }, version] = [await competition.roster(), await versionOf(competition)];
    const calibration = competition.store.calibrations.official(version.hash);
    return [diagnoseCase(competition.blobs, rules, version, calibration).conditions[0], version.seal.status];
  };

  test('every change breaks the seal, and only a check that passes seals it again', async () => {
    const competition = competitionOf(DOUBLE.files());
    await seal(competition);
    expect(await readTestFiles(competition, five)).toEqual([
      { path: 'five.in', text: '5\n' },
      { path: 'five.out', text: '10\n' },
    ]);
    const edit = { path: 'five.out', before: '10\n', text: '11\n' };
    expect(await saveTest(competition, five, [edit])).toEqual({ unsealed: true, frozen: false });
    await expect(saveTest(competition, five, [edit])).rejects.toThrow('changed meanwhile');

    await replaceReference(competition, 'double', dropOf('double.sh', { 'double.sh': 'read n\necho $((n * 3))\n' }));
    expect(await seal(competition)).toMatchObject({ ok: false, sealed: false });
    expect((await versionOf(competition)).seal.status).toBe('mismatch');

    const { changed, oldKeptAt } = await regenerateTests(competition, { case: 'double', runner });
    expect(changed).toEqual(['public/two', 'private/five']);
    expect(['cases/double/tests', oldKeptAt].map((folder) => read(competition, `${folder}/private/five.out`))).toEqual([
      '15\n',
      '11\n',
    ]);
    await seal(competition);
    expect(await healthOf(competition)).toEqual(['healthy', 'intact']);

    const { kept } = await removeTest(competition, five);
    expect((await versionOf(competition)).seal.changed).toEqual(['tests/private/five.in', 'tests/private/five.out']);
    await restoreRemoved(competition, 'test', kept.id);
    expect(await healthOf(competition)).toEqual(['healthy', 'intact']);

    const { notes } = await replaceSource(competition, 'double', scratchFolder({ 'other.sh': '' }));
    expect(notes[0]).toMatch(/reference does not apply/);
    expect(read(competition, `${/kept as (.*)\.$/.exec(notes[1])[1]}/double.sh`)).toBe(DOUBLE.broken);
    expect((await versionOf(competition)).seal.changed).toEqual(['source/double.sh', 'source/other.sh']);
  });

  test('a case that changes during its check is not sealed', async () => {
    const competition = competitionOf(DOUBLE.files());
    writeFiles(
      competition.folder,
      DOUBLE.files('double', { build: `echo x >${competition.folder}/cases/double/late.txt` }),
    );
    expect(await seal(competition)).toMatchObject({ sealed: false, problems: [{ reason: 'changed-meanwhile' }] });
  });

  test('a removed case comes back with its results, and after a freeze no change moves a verdict', async () => {
    const competition = competitionOf({ ...DOUBLE.files(), ...teamFiles('double', { a: FIX }) });
    await competition.runs.start({ runner });
    const judged = await verdictsByTeam(competition);
    const { id } = await removeCase(competition, 'double');
    expect([(await competition.roster()).cases, listRemoved(competition)]).toMatchObject([
      [],
      [{ id, name: 'double' }],
    ]);
    writeFiles(competition.folder, { 'cases/Double/case.yaml': '' });
    await expect(restoreRemoved(competition, 'case', id)).rejects.toThrow('another case');
    await removeCase(competition, 'Double');
    await restoreRemoved(competition, 'case', id);
    expect(await verdictsByTeam(competition)).toEqual(judged);

    await freeze(competition, { runner, who: 'Organizer' });
    await expect(removeCase(competition, 'double')).rejects.toThrow('frozen');
    await expect(restoreRemoved(competition, 'case', listRemoved(competition)[0].id)).rejects.toThrow('frozen');
    const edits = [{ path: 'five.out', before: '10\n', text: '11\n' }];
    expect(await saveTest(competition, five, edits)).toEqual({ unsealed: false, frozen: true });
    await replaceSource(competition, 'double', scratchFolder({ 'other.sh': '' }));
    expect(await competition.runs.start({ runner })).toMatchObject({ judged: 0 });
    expect(await verdictsByTeam(competition)).toEqual(judged);
  });
});
