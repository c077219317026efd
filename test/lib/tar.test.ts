import { buffer } from 'node:stream/consumers';
import { pack } from 'tar-stream';
import { expect, test } from 'vitest';
import { readTar, walkTar } from '../../src-main/lib/archives/tar.ts';

const archive = pack();
archive.entry({ name: 'large' }, Buffer.alloc(300_000, 1));
archive.entry({ name: 'small' }, 'text');
archive.finalize();
const TAR = await buffer(archive);

async function handOver(bytes, onEntry) {
  const reader = readTar(onEntry);
  for (let at = 0; at < bytes.length; at += 20_000) await reader.write(bytes.subarray(at, at + 20_000));
  return reader.finish();
}

test('an entry that is left unread is skipped', async () => {
  const names = [];
  await walkTar([TAR], async ({ name }) => void names.push(name));
  expect(names).toEqual(['large', 'small']);
});

test("a source's error is thrown, also in the middle of an entry", async () => {
  const source = function* () {
    yield TAR.subarray(0, 5000);
    throw new Error('no more');
  };
  await expect(walkTar(source(), async (_, chunks) => void (await buffer(chunks)))).rejects.toThrow('no more');
});

test("a cut or damaged archive is not whole, and is told apart from the caller's own failure", async () => {
  expect(await handOver(TAR, () => {})).toBe(true);
  expect(await handOver(TAR.subarray(0, 100_000), () => {})).toBe(false);
  expect(await handOver(Buffer.alloc(400_000, 'x'), () => {})).toBe(false);
  await expect(handOver(Buffer.concat([TAR, TAR]), () => Promise.reject(new Error('full')))).rejects.toThrow('full');
});
