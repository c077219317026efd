import { buffer } from 'node:stream/consumers';
import yauzl from 'yauzl';
import yazl from 'yazl';
import { compareText } from '../order.ts';

export interface ZipEntry {
  name: string;
  bytes: Buffer;
}

// A string cannot be longer, so nothing that we wrote is.
const MAX_UNPACKED_BYTES = 2 ** 29;

/** Equal entries give equal bytes: the order is by name, and the time is fixed in every zone. */
export function writeZip(entries: readonly ZipEntry[]): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const { name, bytes } of entries.toSorted((a, b) => compareText(a.name, b.name))) {
    zip.addBuffer(bytes, name, { mtime: new Date(2020, 0, 1, 12), forceDosTimestamp: true });
  }
  zip.end();
  return buffer(zip.outputStream);
}

/**
 * The entries exactly as they are, even two of one name, since a bundle is verified by them. A zip that a user made
 * goes through `competition/zip.ts`, which mends and refuses.
 */
export async function readZip(bytes: Buffer): Promise<ZipEntry[]> {
  const zip = await yauzl.fromBufferPromise(bytes);
  const listed: yauzl.Entry[] = [];
  for await (const entry of zip.eachEntry()) listed.push(entry);
  if (listed.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > MAX_UNPACKED_BYTES) {
    throw new Error('it unpacks to more than 512 MiB');
  }
  const entries: ZipEntry[] = [];
  for (const entry of listed)
    entries.push({ name: entry.fileName, bytes: await buffer(await zip.openReadStreamPromise(entry)) });
  return entries;
}
