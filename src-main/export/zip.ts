import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import yauzl from 'yauzl';
import yazl from 'yazl';
import { compareText } from '../model/order.ts';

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

/** Into memory, never onto the disk. Two entries may have one name. */
export async function readZip(bytes: Buffer): Promise<ZipEntry[]> {
  const zip = await promisify<Buffer, yauzl.Options, yauzl.ZipFile>(yauzl.fromBuffer)(bytes, { lazyEntries: false });
  const listed: yauzl.Entry[] = [];
  await new Promise((resolve, reject) => {
    zip
      .on('entry', (entry: yauzl.Entry) => listed.push(entry))
      .on('end', resolve)
      .on('error', reject);
  });
  if (listed.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > MAX_UNPACKED_BYTES) {
    throw new Error('it unpacks to more than 512 MiB');
  }
  const open = promisify<yauzl.Entry, NodeJS.ReadableStream>(zip.openReadStream.bind(zip));
  const entries: ZipEntry[] = [];
  for (const entry of listed) entries.push({ name: entry.fileName, bytes: await buffer(await open(entry)) });
  return entries;
}
