import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Competition } from '../../../src-main/competition/competition.ts';
import { hashBytes } from '../../../src-main/lib/hash.ts';
import { generateTests } from '../../../src-main/workflows/cases/generate-tests.ts';
import { createCase } from '../../../src-main/workflows/cases/new-case.ts';
import { addEntry } from '../../../src-main/workflows/entries/add-entry.ts';
import { competitionOf, DOUBLE } from '../../support/competitions/competitions.ts';
import { scratchFolder } from '../../support/files/scratch.ts';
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
