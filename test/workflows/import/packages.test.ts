import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hashBytes } from '../../../src-main/lib/hash.ts';
import { buildRequiresOf } from '../../../src-main/workflows/import/build-bench/spec.ts';
import { binariesOf, dependenciesOf, parseControl } from '../../../src-main/workflows/import/debian/control.ts';
import { readTarball } from '../../../src-main/workflows/import/tarball.ts';
import { debOf, lockText } from '../../support/files/debs.ts';
import { scratchBlobs, scratchFolder } from '../../support/files/scratch.ts';
import { debianPackage, diffOf, rpmCase, tarballOf, under, WORD_FIX } from './look-alikes.ts';
import { importing } from './support.ts';

test('chooses build dependencies and binaries by architecture and profile', () => {
  const field =
    'debhelper-compat (= 13), nasm [amd64] | gas:native, m4 (<< 2) [!arm64],\n bc <!nocheck>, ed <stage1>, jq [linux-any], as [any-i386],';
  expect(dependenciesOf(field, 'aarch64')).toEqual(['debhelper-compat (= 13)', 'gas', 'bc', 'jq']);
  expect(dependenciesOf(field, 'x86_64')).toEqual(['debhelper-compat (= 13)', 'nasm | gas', 'm4 (<< 2)', 'bc', 'jq']);
  expect(dependenciesOf('python3:any(>3.9~)<!nodoc>|\n pypy3 ( >=\n 1:7 ), ed (= ${x})', 'x86_64')).toEqual([
    'python3 (>= 3.9~) | pypy3 (>= 1:7)',
    'ed',
  ]);
  const control = parseControl(
    'Source: s\n\nPackage: a\n# note\nArchitecture: amd64\n any-arm64\n\nPackage: b\nArchitecture: kfreebsd-any\n\n' +
      'Package: c\nArchitecture: all\n\nPackage: d\nArchitecture: any\nPackage-Type: udeb\n',
  );
  expect(binariesOf(control, 'aarch64')).toEqual({ own: ['a'], all: ['c'] });
});

test('takes a patch out of a Debian package, leaving no trace of it in the source', async () => {
  const { run, read, list, roster, folder } = importing('debian', await debianPackage());
  await run({ arch: 'aarch64', withoutPatch: 'word' });
  const source = 'cases/word-aarch64/source';
  expect(['word', 'mood', '.pc/mood.patch/mood'].map((path) => read(`${source}/${path}`))).toEqual([
    'wrong\n',
    'glad\n',
    'sad\n',
  ]);
  expect(list(source).filter((path) => /word\.patch|stale/.test(path + read(`${source}/${path}`)))).toEqual([]);
  expect(read('cases/word-aarch64/reference.diff')).toBe(WORD_FIX);
  const stat = (path: string) => statSync(join(folder, source, path));
  expect(stat('newer').mtimeMs - stat('older').mtimeMs).toBe(1000);
  expect(stat('debian/rules').mode & 0o100).toBeTruthy();
  expect((await roster()).cases[0]!.settings).toMatchObject({
    track: 'build',
    arch: 'aarch64',
    packages: ['build-essential', 'fakeroot'],
    artifacts: ['../word_*_arm64.deb'],
  });
});

test('refuses a damaged package, an unknown patch, and one that others depend on', async () => {
  const files = await debianPackage({ 'patches/mood.patch': diffOf('word', 'right', 'right!') });
  const { run, folder } = importing('debian', files);
  await expect(run({ withoutPatch: 'wrod.patch' })).rejects.toThrow('Did you mean "word.patch"?');
  await expect(run({ withoutPatch: 'word.patch' })).rejects.toThrow('Later patches depend on word.patch');
  expect(existsSync(folder)).toBe(false);
  const damaged = Buffer.from(files['word_1.orig.tar.gz']!).fill(0, 30, 40);
  await expect(importing('debian', { ...files, 'word_1.orig.tar.gz': damaged }).run()).rejects.toThrow(
    'fails the checksum',
  );
});

test.each([
  [{ '../out': '' }, 'leads out of the archive'],
  [{ a: '-> /tmp', 'a/b': '' }, 'both a folder and a link'],
])('refuses unsafe tarball %#', async (files, cause) => {
  const file = join(scratchFolder({ 'a.tgz': await tarballOf(files) }), 'a.tgz');
  await expect(readTarball(file, scratchBlobs())).rejects.toThrow(cause);
});

test.each(['tar.gz', 'tar.xz', 'tar.bz2'])('refuses a %s that is none', async (extension) => {
  const file = join(scratchFolder({ [`a.${extension}`]: 'version 1\n'.repeat(100) }), `a.${extension}`);
  await expect(readTarball(file, scratchBlobs())).rejects.toThrow('cannot be unpacked');
});

async function publishedCase(id: string, changes: Record<string, string> = {}) {
  const input = await debianPackage();
  const files = Object.entries(input).map(([path, content]) => ({
    path,
    bytes: content.length,
    sha256: hashBytes(content),
  }));
  return under(`cases/to-arm/${id}`, {
    'case.json': JSON.stringify({
      case_id: id,
      platform: { distribution: 'ubuntu', series: 'focal', source_arch: 'x86_64', target_arch: 'aarch64' },
    }),
    'manifest.json': JSON.stringify({
      build: { dependency_dirs: ['dependencies/all'], dependency_lock: 'lock.json', timeout_seconds: 60 },
      patch_policy: { allowed_paths: ['source/input/**'], forbidden_paths: ['config/**'] },
    }),
    'lock.json': JSON.stringify({ dependencies: [{ filename: 'a.deb', sha256: hashBytes('a') }] }),
    'checksums/source-input.sha256.json': JSON.stringify({ files }),
    'logs/target-failure.log.gz': 'log',
    ...under('source/input', input),
    ...changes,
  });
}

test('a lock of a whole system becomes the image, with its series and the packages that came along', async () => {
  const [dpkg, tar] = [debOf('dpkg', Buffer.from('dpkg'), '1.19', 'arm64'), debOf('tar', Buffer.from('tar'))];
  const { run, read, roster, list } = importing('build-bench', {
    ...(await publishedCase('locked', { 'lock.json': lockText([dpkg, tar]), 'dependencies/all/tar.deb': 'tar' })),
    ...(await publishedCase('odd', { 'lock.json': lockText([dpkg, { ...tar, sha256: 'abc' }]) })),
  });
  const { items, skipped } = await run();
  expect(skipped.map(({ reason }) => reason)).toEqual([expect.stringContaining('The sha256 of tar')]);
  expect(items[0].notes).toContain('Its image needs 1 locked package from an archive.');
  expect((await roster()).cases[0].settings).toMatchObject({
    lock: 'dependency-lock.json',
    arch: 'aarch64',
    source_dockerfile: 'Dockerfile.control',
  });
  expect(JSON.parse(read('cases/locked/dependency-lock.json'))).toMatchObject({ series: 'focal' });
  expect(list('cases/locked/dependencies')).toEqual(['tar.deb']);
});

test('imports both layouts of Build-Bench, and skips what fails a checksum', async () => {
  const { run, read, roster, list } = importing('build-bench', {
    ...(await publishedCase('bare')),
    ...(await publishedCase('frozen', { 'dependencies/all/a.deb': 'a', 'dependencies/all/unlocked.deb': '' })),
    ...(await publishedCase('odd-dependency', { 'dependencies/all/a.deb': 'b' })),
    ...(await publishedCase('odd-input', { 'source/input/word_1-1.dsc': 'changed' })),
    ...under('hello', await rpmCase()),
  });
  const { items, skipped } = await run();
  expect(skipped.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('a.deb fails its checksum'),
    expect.stringContaining('word_1-1.dsc: It fails the checksum in source-input.sha256.json'),
  ]);
  expect(items[0]!.notes.join(' ')).toContain('It needs the image ubuntu:focal');
  expect(read('cases/frozen/Dockerfile')).toMatch(/^FROM ubuntu:focal\nCOPY dependencies/);
  expect(read('cases/frozen/case.yaml')).toContain('source_arch: x86_64\nsource_dockerfile: Dockerfile.control\n');
  expect(read('cases/frozen/Dockerfile.control')).toBe(read('cases/bare/Dockerfile'));
  expect(read('cases/bare/case.yaml')).toMatch(/source_arch: x86_64\n(?!source_)/);
  expect(read('cases/bare/source/input/word')).toBe('right\n');
  expect((await roster()).rules.tracks[0]).toMatchObject({
    limits: { agent_seconds: 1200 },
    agent_packages: ['dpkg-dev'],
  });
  expect(list('cases/frozen/dependencies')).toEqual(['a.deb']);
  expect(list('cases/word-rpm/source/input')).toEqual([
    'word-1.tar.gz',
    'word-1.tar.gz.unpacked/word-1/word',
    'word.spec',
  ]);
  expect((await roster()).cases).toMatchObject([
    {
      id: 'bare',
      failureLog: { gzipped: true },
      settings: {
        arch: 'aarch64',
        tags: ['build-bench', 'deb', 'focal', 'x86_64-to-aarch64'],
        allowed: ['input/**'],
        forbidden: ['config/**', 'input/.pc/.imported/**'],
        artifacts: ['word_*_arm64.deb'],
        limits: { build_seconds: 60, cpus: 2 },
      },
    },
    { id: 'frozen', settings: { dockerfile: 'Dockerfile' } },
    { id: 'word-rpm', settings: { allowed: ['input/**'], artifacts: ['../rpmbuild/RPMS/*/word-*.rpm'] } },
  ]);
});

test('a Debian case that names no release is told on which one it is built', async () => {
  const caseOf = (id: string, platform: object, more = {}) =>
    publishedCase(id, { 'case.json': JSON.stringify({ platform: { target_arch: 'aarch64', ...platform } }), ...more });
  const { run } = importing('build-bench', {
    ...(await caseOf('a', {})),
    ...(await caseOf('b', { target_arch: 'riscv64' })),
    ...(await caseOf('c', { target_arch: 'riscv64' }, { 'dependencies/all/a.deb': 'a' })),
    ...(await caseOf('d', { distribution: 'Debian' })),
    ...(await caseOf('e', { distribution: 'Debian', series: 'bookworm' })),
  });
  const { items } = await run({ dryRun: true });
  expect(
    items.map(({ notes }) => /It names no (\w+), so it is built on Debian (\w+)/.exec(notes.join())?.slice(1)),
  ).toEqual([
    ['distribution', 'bookworm'],
    ['distribution', 'trixie'],
    ['distribution', 'bookworm'],
    ['series', 'bookworm'],
    undefined,
  ]);
});

test('a series that has left the live archive is fetched from the old releases', async () => {
  const platform = { distribution: 'Ubuntu', series: 'mantic', target_arch: 'aarch64' };
  const { run, read, folder } = importing('build-bench', {
    ...(await publishedCase('live')),
    ...(await publishedCase('old', { 'case.json': JSON.stringify({ platform }) })),
  });
  await run();
  expect(read('cases/live/Dockerfile')).toContain('RUN apt-get update && ');
  const archive = /update-apt.sh \/etc\/apt (\S+) /.exec(read('cases/old/Dockerfile'))![1]!;
  const sources = {
    'sources.list':
      'deb http://ports.ubuntu.com/ubuntu-ports/ mantic main\ndeb http://de.archive.ubuntu.com/ubuntu mantic main\n',
    'sources.list.d/ubuntu.sources': 'URIs: http://security.ubuntu.com/ubuntu/\n',
  };
  // This stand-in for apt-get fails while any source names an archive that lacks the series.
  const sourcesAfter = (lacking: string) => {
    const apt = scratchFolder({ ...sources, 'bin/apt-get': `#!/bin/sh\n! grep -rqE '${lacking}' sources.list*\n` });
    chmodSync(join(apt, 'bin/apt-get'), 0o755);
    const env = { PATH: `${join(apt, 'bin')}:${process.env.PATH}` };
    execFileSync('sh', [join(folder, 'cases/old/update-apt.sh'), apt, archive], { cwd: apt, env });
    return Object.keys(sources).map((path) => readFileSync(join(apt, path), 'utf8'));
  };
  expect(sourcesAfter('old-releases')).toEqual(Object.values(sources));
  expect(sourcesAfter('archive|ports|security')).toEqual([
    'deb http://old-releases.ubuntu.com/ubuntu/ mantic main\ndeb http://old-releases.ubuntu.com/ubuntu mantic main\n',
    'URIs: http://old-releases.ubuntu.com/ubuntu/\n',
  ]);
});

test('a tarball is packed again if a patch only made one of its files executable, and not before', async () => {
  const { run, folder, roster } = importing('build-bench', await rpmCase());
  await run();
  const [{ settings }] = (await roster()).cases;
  const cwd = join(folder, 'cases/word-rpm/source');
  const tarball = join(cwd, 'input/word-1.tar.gz');
  const build = () => execFileSync('sh', ['-c', `rpmbuild() { :; }\n${settings.build}`], { cwd });
  const published = readFileSync(tarball);
  build();
  expect(readFileSync(tarball)).toEqual(published);
  chmodSync(`${tarball}.unpacked/word-1/word`, 0o755);
  build();
  expect(await readTarball(tarball, scratchBlobs())).toMatchObject([{ path: 'word-1/word', executable: true }]);
});

test("reads a spec's BuildRequires without their versions", () => {
  const spec =
    '%global lib zlib\r\nName: x\r\nbuildrequires : %{lib}-devel%{?_isa} >= 1.2, %name-data perl(A::B) = 2 # why\r\n' +
    '#BuildRequires: gone\n%ifarch x86_64\nBuildRequires: (a >= 1 or b),%{odd c}\n%endif\n%changelog\nBuildRequires: prose\n';
  expect(buildRequiresOf(spec)).toEqual(['zlib-devel', 'x-data', 'perl(A::B)', '(a >= 1 or b)', '%{odd c}']);
});

test("a spec's BuildRequires come from its distribution, or from Debian as far as their names are known", async () => {
  const files = await rpmCase();
  const caseOf = (id: string, requires: string, platform = {}) =>
    under(id, {
      ...files,
      'manifest.json': String(files['manifest.json']).replace('word-rpm', id),
      'case.json': JSON.stringify({ platform }),
      'input/word.spec': `BuildRequires: ${requires}\n${String(files['input/word.spec'])}`,
    });
  const { run, read, roster } = importing('build-bench', {
    ...caseOf('fedora', 'zlib-devel', { distribution: 'Fedora', series: 40 }),
    ...caseOf('none', 'gcc, cmake libX11-devel pkgconfig(zlib) odd-devel'),
    ...caseOf('plain', 'gcc make', { distribution: 'Fedora', series: 40 }),
    ...caseOf('suse', 'odd-devel', { distribution: 'openSUSE Leap', series: '15.6' }),
  });
  const { items } = await run();
  expect(read('cases/fedora/Dockerfile')).toMatch(/^FROM fedora:40\n[^]*--buildrequires .* \.\/word\.spec /);
  expect(read('cases/suse/Dockerfile')).toMatch(/^FROM opensuse\/leap:15\.6\nRUN zypper/);
  expect(items[1]!.notes.join(' ')).toContain('These BuildRequires are not installed: odd-devel.');
  expect((await roster()).cases.map(({ settings }) => settings.packages?.slice(5))).toEqual([
    undefined,
    ['cmake', 'libx11-dev', 'zlib1g-dev'],
    [],
    undefined,
  ]);
});

test("a manifest's keys count in any letter case, and null leaves one unset", async () => {
  const manifest = {
    Case_ID: 'a',
    BUILD: { Architecture: 'ARM64', jobs: null },
    Patch_Policy: { Forbidden_Paths: ['input/x'], allowed_paths: null },
  };
  const { run, roster } = importing('build-bench', { ...(await rpmCase()), 'manifest.json': JSON.stringify(manifest) });
  await run();
  expect((await roster()).cases).toMatchObject([{ id: 'a', settings: { arch: 'aarch64', forbidden: ['input/x'] } }]);
});

test('allowed paths that all miss the package are reported', async () => {
  const manifest = { build: { architecture: 'aarch64' }, patch_policy: { allowed_paths: ['inputs/**'] } };
  const { run } = importing('build-bench', { ...(await rpmCase()), 'manifest.json': JSON.stringify(manifest) });
  expect((await run()).items[0]!.notes).toContain(
    'None of its allowed_paths lies in input/, so the whole package may change.',
  );
});
