import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';

export interface ZipEntry {
  name: string;
  bytes: Buffer;
}

/** An entry as the zip's directory describes it. */
export interface ListedZipEntry {
  name: string;
  mode: number;
  unpackedBytes: number;
  isEncrypted: boolean;
  crc32: number;
  /** Throws if the content is not of the stated size. */
  read: () => Promise<Buffer>;
}

// Node's longest string. Our zips hold strings, so none of their entries unpacks to more.
const MAX_UNPACKED_BYTES = 2 ** 29;

/**
 * Lists the entries without inflating any. A name that leads out of the zip is an error, unless `anyName` is set: the
 * caller then checks the names itself.
 */
export async function* listZip(bytes: Buffer, { anyName = false } = {}): AsyncGenerator<ListedZipEntry> {
  const { default: yauzl } = await import('yauzl');
  const zip = await yauzl.fromBufferPromise(bytes, { decodeStrings: !anyName });
  for await (const entry of zip.eachEntry()) {
    const { generalPurposeBitFlag, fileNameRaw, extraFields } = entry;
    // Many archivers write UTF-8 names without setting the flag that says so.
    const name =
      anyName && isUtf8(fileNameRaw)
        ? fileNameRaw.toString('utf8')
        : yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
    yield {
      name,
      mode: entry.externalFileAttributes >>> 16,
      unpackedBytes: entry.uncompressedSize,
      isEncrypted: entry.isEncrypted(),
      crc32: entry.crc32,
      read: async () => buffer(await zip.openReadStreamPromise(entry)),
    };
  }
}

/**
 * The entries exactly as they are, even two of one name, since a bundle is verified by them. A zip that a user made
 * goes through `folder/files/zip.ts`, which also checks its paths and limits.
 */
export async function readZip(bytes: Buffer): Promise<ZipEntry[]> {
  const listed: ListedZipEntry[] = [];
  for await (const entry of listZip(bytes)) listed.push(entry);
  if (listed.reduce((sum, entry) => sum + entry.unpackedBytes, 0) > MAX_UNPACKED_BYTES) {
    throw new Error('it unpacks to more than 512 MiB');
  }
  const entries: ZipEntry[] = [];
  for (const { name, read } of listed) entries.push({ name, bytes: await read() });
  return entries;
}
