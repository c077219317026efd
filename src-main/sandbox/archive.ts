import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { pack, type Pack } from 'tar-stream';
import { forEachInTurns, type Chunks, type TarHeader } from '../lib/index.ts';
import type { Blobs, Tree, TreeEntry, TreeFile } from '../model/index.ts';

// Fixed and in the past, so that equal trees give equal archives and whatever a build writes is newer.
const FIRST_TIME_SECONDS = Date.UTC(2020, 0, 1) / 1000;
const SMALL_FILE_BYTES = 1 << 20;
const FRAME_BYTES = 8 << 20;
const BLOCK_BYTES = 512;

export const END_OF_ARCHIVE = Buffer.alloc(2 * BLOCK_BYTES);

type Reader = Pick<Blobs, 'read' | 'stream'>;

/** Adds an entry to a tar archive, at the pace at which the archive is read. */
export async function addToTar(
  archive: Pack,
  header: Partial<TarHeader> & { name: string },
  content: Chunks,
): Promise<void> {
  if ((header.type ?? 'file') === 'file' && (header.size ?? 0) > 0) return pipeline(content, archive.entry(header));
  await new Promise<void>((resolve, reject) =>
    archive.entry(header, '', (error) => (error ? reject(error) : resolve())),
  );
}

async function addEntry(archive: Pack, blobs: Reader, entry: TreeEntry): Promise<void> {
  const mtime = new Date((FIRST_TIME_SECONDS + (entry.kind === 'file' ? entry.timeRank : 0)) * 1000);
  const common = { name: entry.path, mtime };
  if (entry.kind === 'folder') return void archive.entry({ ...common, type: 'directory', mode: 0o755 });
  if (entry.kind === 'link') return void archive.entry({ ...common, type: 'symlink', linkname: entry.target });
  const chunks = entry.bytes <= SMALL_FILE_BYTES ? [blobs.read(entry.blob)] : blobs.stream(entry.blob);
  const sink = archive.entry({ ...common, size: entry.bytes, mode: entry.executable ? 0o755 : 0o644 });
  sink.on('error', () => undefined);
  const closed = new Promise<void>((resolve) => sink.once('close', resolve));
  for await (const chunk of chunks) {
    if (!sink.write(chunk)) await Promise.race([closed, new Promise<void>((resolve) => sink.once('drain', resolve))]);
    if (archive.destroyed) return;
  }
  sink.end(undefined);
  await closed;
}

/** The tree as a tar stream, read from the blobs as it is consumed. */
export async function* packTree(blobs: Reader, tree: Tree): AsyncIterable<Buffer> {
  const archive = pack();
  const fill = async (): Promise<void> => {
    // Small files are read synchronously, so a frame of thousands would otherwise be packed at one stretch.
    await forEachInTurns(tree, (entry) => (archive.destroyed ? undefined : addEntry(archive, blobs, entry)));
    archive.finalize();
  };
  fill().catch((error: unknown) => archive.destroy(error instanceof Error ? error : new Error(String(error))));
  yield* archive as AsyncIterable<Buffer>;
}

/** `packTree` without `END_OF_ARCHIVE`, so that more entries can follow. */
export async function* packEntries(blobs: Reader, entries: Tree): AsyncIterable<Buffer> {
  let held = Buffer.alloc(0);
  for await (const chunk of packTree(blobs, entries)) {
    const bytes = Buffer.concat([held, chunk]);
    held = bytes.subarray(-END_OF_ARCHIVE.length);
    if (bytes.length > held.length) yield bytes.subarray(0, -held.length);
  }
}

/** How many bytes `packEntries` gives for a file, without reading the file. */
export async function packedBytes(file: TreeFile): Promise<number> {
  const empty: Reader = { read: () => Buffer.alloc(0), stream: () => Readable.from([]) };
  const header = await buffer(packEntries(empty, [{ ...file, bytes: 0 }]));
  return header.length + Math.ceil(file.bytes / BLOCK_BYTES) * BLOCK_BYTES;
}

/**
 * Cuts a stream into frames, each preceded by its length, since a script may never see the end of its input. unpack.sh
 * reads them.
 */
export async function* frame(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let held: Buffer[] = [];
  let heldBytes = 0;
  for await (const chunk of chunks) {
    held.push(chunk);
    heldBytes += chunk.length;
    if (heldBytes < FRAME_BYTES) continue;
    yield Buffer.concat([Buffer.from(`${heldBytes}\n`), ...held]);
    [held, heldBytes] = [[], 0];
  }
  if (heldBytes > 0) yield Buffer.concat([Buffer.from(`${heldBytes}\n`), ...held]);
  yield Buffer.from('0\n');
}

export function underFolder(folder: string, tree: Tree): Tree {
  return tree.map((entry) => ({ ...entry, path: `${folder}/${entry.path}` }));
}
