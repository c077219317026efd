import { randomUUID } from 'node:crypto';
import { mkdir, open, rm, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { createGunzip } from 'node:zlib';
import { codeOf, markedEncoding, messageOf } from '../../lib/index.ts';

/** A log's text, by range. Reads come one at a time. */
export interface LogBytes {
  /** Fills less than the whole buffer only at the end. */
  read(into: Buffer, offset: number): Promise<number>;
  /** Why the text ends early, if it does. */
  problem: string | null;
  close(): Promise<void>;
}

async function fill(file: FileHandle, into: Buffer, offset: number): Promise<number> {
  let filled = 0;
  while (filled < into.length) {
    const { bytesRead } = await file.read(into, filled, into.length - filled, offset + filled);
    if (bytesRead === 0) break;
    filled += bytesRead;
  }
  return filled;
}

function plainBytes(file: FileHandle): LogBytes {
  return { problem: null, read: (into, offset) => fill(file, into, offset), close: () => file.close() };
}

async function* inflate(file: FileHandle): AsyncGenerator<Buffer> {
  const packed = file.createReadStream({ start: 0, highWaterMark: 16 * 1024 });
  const text = packed.pipe(createGunzip({ chunkSize: 64 * 1024 }));
  packed.on('error', (error) => text.destroy(error));
  try {
    yield* text as AsyncIterable<Buffer>;
  } finally {
    packed.destroy();
  }
}

async function* transcode(file: FileHandle, encoding: string): AsyncGenerator<Buffer> {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of file.createReadStream({ start: 0 }) as AsyncIterable<Buffer>) {
    yield Buffer.from(decoder.decode(chunk, { stream: true }));
  }
}

/** Unpacks only as far as is read. The temporary file is unlinked at once, so even a crash leaves nothing behind. */
async function spooledBytes(packed: FileHandle, chunks: AsyncGenerator<Buffer>, folder: string): Promise<LogBytes> {
  await mkdir(folder, { recursive: true });
  const path = join(folder, `log-${randomUUID()}`);
  const spool = await open(path, 'w+');
  await rm(path);
  let size = 0;
  const bytes: LogBytes = {
    problem: null,
    async read(into, offset) {
      try {
        while (size < offset + into.length && bytes.problem === null) {
          const chunk = await chunks.next();
          if (chunk.done) break;
          await spool.writeFile(chunk.value);
          size += chunk.value.length;
        }
      } catch (error) {
        const cause = codeOf(error) === 'ENOSPC' ? 'the disk is full' : messageOf(error);
        bytes.problem = `The rest of this log could not be unpacked: ${cause}.`;
      }
      return fill(spool, into, offset);
    },
    async close() {
      await chunks.return(undefined);
      await Promise.all([spool.close(), packed.close()]);
    },
  };
  return bytes;
}

/** What a build printed is taken as it is, whatever its first bytes look like. */
export async function openPlainLog(path: string): Promise<LogBytes> {
  return plainBytes(await open(path));
}

/** A log that the organizer supplied may be gzipped, or saved as UTF-16 with a byte-order mark. Null if it is plain. */
async function unpack(file: FileHandle): Promise<AsyncGenerator<Buffer> | null> {
  const head = Buffer.alloc(2);
  await fill(file, head, 0);
  if (head.toString('hex') === '1f8b') return inflate(file);
  const encoding = markedEncoding(head);
  return encoding?.startsWith('utf-16') ? transcode(file, encoding) : null;
}

export async function openSuppliedLog(path: string, spoolFolder: string): Promise<LogBytes> {
  const file = await open(path);
  const chunks = await unpack(file);
  return chunks === null ? plainBytes(file) : spooledBytes(file, chunks, spoolFolder);
}

/** For reading once from start to end, which needs no room on disk. */
export async function* streamSuppliedLog(path: string): AsyncGenerator<Buffer> {
  const file = await open(path);
  try {
    yield* (await unpack(file)) ?? (file.createReadStream({ start: 0 }) as AsyncIterable<Buffer>);
  } finally {
    await file.close();
  }
}
