import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { fetchLocked } from '../../../src-main/sandbox/images/locked/fetch-locked.ts';
import { aptArchive, debOf, serveFiles, type Deb } from '../../support/files/debs.ts';
import { scratchBlobs, scratchFolder } from '../../support/files/scratch.ts';

afterEach(() => void vi.unstubAllEnvs());

const [TAR, SED, GCC] = [
  ['tar', '1:1.34'],
  ['sed', '4.9~rc1'],
  ['g++', '4:12+b1'],
].map(([name, version]) => debOf(name, Buffer.from(`the package ${name}`), version, 'amd64'));

function fetching(archives: string[]) {
  const home = scratchFolder({ 'archives.json': JSON.stringify({ archives }) });
  vi.stubEnv('PATCHCOURT_HOME', home);
  const request = { blobs: scratchBlobs(), onProgress: () => undefined, signal: new AbortController().signal };
  const fetch = async (packages: Deb[], series: string | null = 'sarge') =>
    (await fetchLocked({ packages, arch: 'x86_64', series }, request)).map(({ file }) => readFileSync(file));
  return { fetch, blobs: request.blobs, cache: join(home, 'package-cache') };
}

test('takes each file from the first archive that has it, of whatever kind', async () => {
  const [own, old] = [debOf('own', Buffer.from('own')), debOf('old', Buffer.from('old'), '1:2')];
  const result = [
    { architecture: 'i386', hash: 'aa' },
    { architecture: 'all', hash: 'bb' },
  ];
  const { url } = await serveFiles({
    ...aptArchive('sarge-proposed', [GCC]),
    [`flat/${SED.filename}`]: SED.content,
    'mr/binary/old/1:2/binfiles': Buffer.from(JSON.stringify({ result })),
    'file/bb': old.content,
  });
  const folder = scratchFolder({ 'from/apt/tar_1%3a1.34_amd64.deb': TAR.content });
  const { fetch, blobs } = fetching([folder, `${url}/`, `${url}/flat/{filename}`, `${url}/mr`]);
  blobs.put(own.content);
  const all = [TAR, SED, GCC, own, old];
  expect(await fetch(all)).toEqual(all.map(({ content }) => content));
});

test('looks in the suites that the list names, and says when there is none to look in', async () => {
  const { url } = await serveFiles(aptArchive('woody', [TAR]));
  await expect(fetching([url]).fetch([TAR], null)).rejects.toThrow('the lock names no series');
  expect(await fetching([`${url} potato woody`]).fetch([TAR], null)).toEqual([TAR.content]);
});

test('fetches a file and an index once for all locks, and a file again if the cache is damaged', async () => {
  const { url, asked } = await serveFiles(aptArchive('sarge', [TAR, SED]));
  const { fetch, cache } = fetching([url]);
  const count = (ending: string) => asked.filter((path) => path.endsWith(ending)).length;
  await fetch([TAR]);
  await fetch([TAR, SED]);
  expect([count(TAR.filename), count('Packages.gz')]).toEqual([1, 1]);
  writeFileSync(join(cache, TAR.sha256), 'damaged');
  expect(await fetch([TAR])).toEqual([TAR.content]);
});

test('passes over a file with another hash, a folder that is gone and a server in trouble', async () => {
  const { url } = await serveFiles({
    [`wrong/${TAR.filename}`]: SED.content,
    [`down/${TAR.filename}`]: 503,
    [`shaky/${TAR.filename}`]: [502, TAR.content],
  });
  const flat = ['wrong', 'down', 'shaky'].map((name) => `${url}/${name}/{filename}`);
  expect(await fetching([join(scratchFolder(), 'gone'), ...flat]).fetch([TAR])).toEqual([TAR.content]);
});

test('names each package that is gone or has another hash, and keeps only the sound files', async () => {
  const { url } = await serveFiles({ [TAR.filename]: Buffer.from('other'), [GCC.filename]: GCC.content });
  const { fetch, cache } = fetching([`${url}/{filename}`]);
  await expect(fetch([TAR, SED, GCC])).rejects.toMatchObject({
    reason: 'image-unavailable',
    message: expect.stringMatching(
      /^2 packages .* tar 1:1\.34: \S+ has another hash .* sed 4\.9~rc1: sed_4\.9~rc1_amd64\.deb was found in no archive/,
    ),
  });
  expect(readdirSync(cache)).toEqual([GCC.sha256]);
});

test('a list of archives that cannot be read is a fault that names its file', async () => {
  await expect(fetching(['relative/folder']).fetch([TAR])).rejects.toMatchObject({
    reason: 'image-unavailable',
    message: expect.stringContaining('archives.json'),
  });
});
