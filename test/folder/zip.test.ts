import { expect, test } from 'vitest';
import { readZip } from '../../src-main/folder/files/zip.ts';
import { zipOf } from '../support/files/zip.ts';

const LIMITS = { maxPackedBytes: 4096, maxUnpackedBytes: 8192, maxFiles: 3 };

/** The zip writer refuses odd names, so they are put in afterwards. */
function renamed(zip: Buffer, from: string, to: string) {
  return Buffer.from(zip.toString('latin1').replaceAll(from, to), 'latin1');
}

test('takes off one wrapping folder and litter, turns backslashes, and keeps modes', async () => {
  const zip = await zipOf({ 'top/a/run': '#!', 'top/e\u0301': 'x', '__MACOSX/top/._a': '', '.DS_Store': '' });
  expect(await readZip(renamed(zip, 'top/a/run', 'top\\a\\run'), LIMITS)).toEqual([
    { path: 'a/run', content: Buffer.from('#!'), executable: true },
    { path: '\u00e9', content: Buffer.from('x'), executable: false },
  ]);
  expect(await readZip(zip, { ...LIMITS, keepsFolder: (name) => name === 'top' })).toMatchObject([
    { path: 'top/a/run' },
    {},
  ]);
});

test.each(['../file', '..\\file', '/a/file', 'C:/file'])('refuses the path %s', async (path) => {
  await expect(readZip(renamed(await zipOf({ 'xx/file': '' }), 'xx/file', path), LIMITS)).rejects.toThrow('leads out');
});

test('refuses links, clashes, damage and whatever is beyond a limit', async () => {
  const refusal = async (zip: Buffer) => readZip(zip, LIMITS).then(String, (error: Error) => error.message);
  expect(await refusal(await zipOf({ a: '/etc' }, { a: 0o120777 }))).toContain('symbolic link');
  expect(await refusal(await zipOf({ a: '', 'a/b': '' }))).toContain('both a file and a folder');
  expect(await refusal(renamed(await zipOf({ one: '', two: '' }), 'two', 'one'))).toContain('twice');
  expect(await refusal(await zipOf({ a: '', b: '', c: '', d: '' }))).toContain('more than 3 files');
  expect(await refusal(await zipOf({ a: Buffer.alloc(9000) }))).toContain('unpacks to more than 8 KiB');
  expect(await refusal(Buffer.alloc(5000))).toContain('more than 4 KiB');
  expect(await refusal((await zipOf({ a: '' })).subarray(0, 60))).toContain('cannot be read as a zip');

  const zip = await zipOf({ a: Buffer.alloc(9000) });
  const directory = zip.indexOf('PK\x01\x02');
  zip.writeUInt32LE(10, directory + 24);
  expect(await refusal(zip)).toContain('too many bytes');
  const damaged = await zipOf({ a: 'text' });
  damaged.writeUInt32LE(1, damaged.indexOf('PK\x01\x02') + 16);
  expect(await refusal(damaged)).toContain('checksum is wrong');
});
