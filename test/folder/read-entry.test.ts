import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hashBytes } from '../../src-main/lib/hash.ts';
import { zipOf } from '../support/files/zip.ts';
import { readSmall } from './support.ts';

test('reads patches in natural order, enters their tracks, and warns of what it leaves', async () => {
  const paths = ['Sum/10.diff', 'Sum/2.PATCH', 'Sum/2.diff~', 'Sum/3.diff.txt', 'summ/1.diff'];
  const { entries } = await readSmall({
    ...Object.fromEntries(paths.map((path) => [`entries/007/patches/${path}`, path])),
    'entries/007/entry.yaml': 'name: no\nmembers: [null, 1.10]\n',
    'entries/e\u0301quipe/patches/tool.diff': '',
  });
  expect(entries).toMatchObject([
    {
      team: '007',
      settings: { name: 'no', members: ['null', '1.10'] },
      tracks: ['repair'],
      submission: { cases: [{ case: 'sum', patches: [{ name: '2.PATCH' }, { name: '10.diff' }], problem: null }] },
      warnings: [
        { file: 'entries/007/patches/summ', cure: 'Did you mean "sum"?' },
        { file: 'entries/007/patches/Sum/3.diff.txt' },
      ],
    },
    { team: '\u00e9quipe', tracks: ['build'] },
  ]);
});

test('never follows a link, and holds a huge patch against a team only where it would be judged', async () => {
  const files = ['a/patches/sum/2.diff', 'b/patches/sum/1.diff', 'b/patches/tool/1.diff', 'b/patches/tool/2.diff'];
  const { entries, blobs } = await readSmall(
    {
      ...Object.fromEntries(files.map((path) => [`entries/${path}`, 'x'])),
      'secret/1.diff': 'secret',
      'entries/c/notes': '',
    },
    (folder) => {
      symlinkSync(join(folder, 'secret/1.diff'), join(folder, 'entries/a/patches/sum/1.diff'));
      symlinkSync(join(folder, 'secret'), join(folder, 'entries/a/patches/tool'));
      symlinkSync(join(folder, 'secret'), join(folder, 'entries/c/agent'));
      for (const path of ['sum/1.diff', 'tool/2.diff']) truncateSync(join(folder, 'entries/b/patches', path), 17 << 20);
    },
  );
  const link = { cause: 'A symbolic link in an entry is never followed.' };
  expect(entries.map(({ submission }) => submission)).toMatchObject([
    { cases: [{ problem: link }, { problem: link }] },
    { cases: [{ problem: { cause: 'This file has 17 MiB, and the limit is 16 MiB.' } }, { problem: null }] },
    { kind: 'broken', problem: link },
  ]);
  expect(blobs.has(hashBytes('secret'))).toBe(false);
});

test('an agent has the same files as a folder and as a zip, and enters every track', async () => {
  const zip = await zipOf({ 'mine/agent.yaml': 'a', 'mine/src/main.py': 'b', '__MACOSX/mine/._src': '' });
  const { entries } = await readSmall({
    'entries/a/agent/agent.yaml': 'a',
    'entries/a/agent/src/main.py': 'b',
    'entries/b/Agent-Submission.ZIP': zip,
  });
  const [loose, zipped] = entries.map(({ submission }) => (submission.kind === 'agent' ? submission : null));
  expect(zipped).toMatchObject({ version: hashBytes(zip), files: { content: loose!.version } });
  expect(entries[1]!.tracks).toEqual(['build', 'repair']);
});

test('a broken entry says why and stays in the tracks that it meant', async () => {
  const { entries } = await readSmall({
    'entries/a/entry.yaml': 'tracks: [biuld]\n',
    'entries/a/patches/tool/1.diff': '',
    'entries/b/agent-submission.zip': 'no zip',
    'entries/c/entry.yaml': 'tracks: Repair\n',
    'entries/c/agent/agent.yaml': '',
    'entries/c/patches/sum/1.diff': '',
  });
  expect(entries).toMatchObject([
    {
      tracks: ['build'],
      submission: { problem: { file: 'entries/a/entry.yaml', line: 1, cure: 'Did you mean "build"?' } },
    },
    { tracks: ['build', 'repair'], submission: { problem: { file: 'entries/b/agent-submission.zip' } } },
    { tracks: ['repair'], submission: { problem: { cause: 'This entry has both patches and agent.' } } },
  ]);
});

test.each([
  ['nested more than 32 deep', `members:\n  ${'- '.repeat(15_000)}a\nname: b\n`],
  ['more than 1000 aliases', `name: &a b\nmembers: [${'*a, '.repeat(1001)}]\n`],
  ['given twice', 'disclosures:\n  a: b\n  a: c\n'],
])('an entry.yaml that says "%s" breaks only its own entry', async (cause, text) => {
  const { entries } = await readSmall({ 'entries/a/entry.yaml': text, 'entries/b/patches/sum/1.diff': '' });
  expect(entries.map(({ submission }) => submission)).toMatchObject([
    { kind: 'broken', problem: { cause: expect.stringContaining(cause), line: expect.any(Number) } },
    { kind: 'patches' },
  ]);
});
