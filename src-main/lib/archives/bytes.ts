import { createHash, randomUUID } from 'node:crypto';
import { closeSync, ftruncateSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Hash } from '../hash.ts';

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Called at each step of unpacking with the bytes that it made. Throws to stop it. */
export type Spend = (bytes: number) => Promise<void> | void;

const MOST_BYTES_IN_MEMORY = 8 << 20;
const ZEROS = Buffer.alloc(1 << 16);

/** Content that is read a piece at a time, since it may be far larger than the judge's memory. */
export class Bytes {
  readonly length: number;
  private readonly fetch: (start: number, bytes: number) => Buffer;

  constructor(length: number, fetch: (start: number, bytes: number) => Buffer) {
    this.length = length;
    this.fetch = fetch;
  }

  static of(content: Buffer): Bytes {
    return new Bytes(content.length, (start, bytes) => content.subarray(start, start + bytes));
  }

  /** Gives less where the content ends. */
  read(start: number, bytes: number): Buffer {
    return start < this.length ? this.fetch(start, Math.min(bytes, this.length - start)) : Buffer.alloc(0);
  }

  text(start: number, bytes: number, encoding: BufferEncoding = 'latin1'): string {
    return this.read(start, bytes).toString(encoding);
  }

  slice(start: number, bytes: number = Infinity): Bytes {
    const length = Math.max(0, Math.min(bytes, this.length - start));
    return new Bytes(length, (at, wanted) => this.fetch(start + at, wanted));
  }

  *chunks(): Generator<Buffer, undefined> {
    for (let at = 0; at < this.length; at += 1 << 18) yield this.read(at, 1 << 18);
  }

  hash(): Hash {
    const hash = createHash('sha256');
    for (const chunk of this.chunks()) hash.update(chunk);
    return hash.digest('hex');
  }
}

/** The file is unlinked at once, so a judge that is killed leaves nothing behind. */
function openScratchFile(): number {
  const path = join(tmpdir(), `patchcourt-artifact-${randomUUID()}`);
  const file = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return file;
}

/** Leaves holes for zeros, so that a sparse file takes no more room here than in the sandbox. */
function writeSparsely(file: number, chunk: Uint8Array, start: number): void {
  for (let at = 0; at < chunk.length;) {
    const piece = chunk.subarray(at, at + ZEROS.length);
    const isHole = ZEROS.subarray(0, piece.length).equals(piece);
    at += isHole ? piece.length : writeSync(file, piece, 0, piece.length, start + at);
  }
}

/** Keeps a stream while `use` runs: in memory if it is short, and otherwise in a temporary file. */
export async function withBytes<Result>(chunks: Chunks, use: (content: Bytes) => Promise<Result>): Promise<Result> {
  const held: Uint8Array[] = [];
  let file: number | null = null;
  let [length, written] = [0, 0];
  try {
    for await (const chunk of chunks) {
      if (chunk.length > 0) held.push(chunk);
      length += chunk.length;
      if (length <= MOST_BYTES_IN_MEMORY) continue;
      file ??= openScratchFile();
      for (const each of held.splice(0)) {
        writeSparsely(file, each, written);
        written += each.length;
      }
    }
    if (file === null) return await use(Bytes.of(Buffer.concat(held)));
    const spool = file;
    ftruncateSync(spool, length);
    return await use(
      new Bytes(length, (start, bytes) => {
        const piece = Buffer.allocUnsafe(bytes);
        return piece.subarray(0, readSync(spool, piece, 0, bytes, start));
      }),
    );
  } finally {
    if (file !== null) closeSync(file);
  }
}
