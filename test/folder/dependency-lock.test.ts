import { expect, test } from 'vitest';
import { imageSourceOf } from '../../src-main/folder/cases/image-source.ts';
import { sharedExtras } from '../../src-main/folder/cases/shared-extras.ts';
import { ownTag } from '../../src-main/sandbox/images/image-names.ts';
import { competitionOf, DOUBLE } from '../support/competitions/competitions.ts';
import { debOf, lockText } from '../support/files/debs.ts';

const DPKG = debOf('dpkg', Buffer.from('dpkg'), '1.21', 'arm64');
const TAR = debOf('tar', Buffer.from('tar'));

async function read(lock: string, settings = {}, files = {}) {
  const competition = competitionOf({
    ...DOUBLE.files('locked', { lock: 'lock.json', ...settings }),
    'cases/locked/lock.json': lock,
    ...files,
  });
  const { cases, brokenCases } = await competition.roster();
  return { version: cases[0], problem: brokenCases[0]?.problem, blobs: competition.blobs };
}

test('an image is keyed by the files of the lock alone, and the case takes its architecture', async () => {
  const tagOf = async (lock: string) => {
    const { version, blobs } = await read(lock);
    return ownTag(imageSourceOf(version, blobs), version.settings.arch);
  };
  const tag = await tagOf(lockText([DPKG, TAR]));
  expect(tag).toMatch(/^patchcourt\/lock:arm64-/);
  const respelt = lockText([{ ...TAR, sha256: TAR.sha256.toUpperCase() }, DPKG, TAR], {
    case_id: 'x',
    series: 'sarge',
  });
  expect(await tagOf(`\ufeff${respelt.replaceAll('\n', '\r\n')}`)).toBe(tag);
  expect(await tagOf(lockText([DPKG, debOf('tar', Buffer.from('rebuilt'))]))).not.toBe(tag);
});

test.each([
  [lockText([DPKG, { ...TAR, filename: '../../tar.deb' }]), 'The filename of tar is "../../tar.deb"'],
  [lockText([DPKG, { ...TAR, sha256: '../tar' }]), 'The sha256 of tar'],
  [lockText([DPKG, { ...TAR, package: '../tar' }]), 'The package of ../tar'],
  [lockText([DPKG, TAR, { ...TAR, sha256: DPKG.sha256 }]), 'two different files for tar'],
  [lockText([DPKG], { dependency_count: 2 }), 'counts 2 packages and lists 1'],
  [lockText([DPKG], { target_arch: 'x86_64' }), 'its dpkg is for aarch64'],
  [lockText([TAR]), 'lacks dpkg'],
  ['{"dependencies": [', 'not valid JSON'],
])('a bad lock breaks its case: %#', async (lock, cause) => {
  expect((await read(lock)).problem).toMatchObject({
    file: 'cases/locked/lock.json',
    cause: expect.stringContaining(cause),
  });
});

test("refuses an architecture that is not the lock's", async () => {
  expect((await read(lockText([DPKG]), { arch: 'x86_64' })).problem.cause).toContain('its lock is for aarch64');
});

test('the lock and its packages go out with a case, and no other file does', async () => {
  const files = { 'cases/locked/debs/tar.deb': 'tar', 'cases/locked/debs/solution.deb': 'secret' };
  const { version, blobs } = await read(lockText([DPKG, TAR]), {}, files);
  expect(sharedExtras(blobs, version, []).map(({ path }) => path)).toEqual(['debs/tar.deb', 'lock.json']);
});
