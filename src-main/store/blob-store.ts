import { createHash, randomUUID } from 'node:crypto';
import {
  createReadStream,
  createWriteStream,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { codeOf, hashBytes, isAlive, OrganizerFault, type Hash } from '../lib/index.ts';
import type { Blobs } from '../model/index.ts';

/** Remembers which content a file had, by a stamp that any write to the file changes. */
export interface FileStamps {
  find(path: string, stamp: string): Hash | null;
  keep(path: string, stamp: string, hash: Hash): void;
}

const NO_STAMPS: FileStamps = { find: () => null, keep: () => undefined };
const SMALL_FILE_BYTES = 1 << 20;
// A file could change again within one tick of a coarse clock and keep its stamp.
const SETTLED_MS = 2000;

export class BlobStore implements Blobs {
  readonly folder: string;
  private readonly stamps: FileStamps;

  constructor(folder: string, stamps: FileStamps = NO_STAMPS) {
    this.folder = folder;
    this.stamps = stamps;
  }

  path(hash: Hash): string {
    if (!/^[0-9a-f]{64}$/.test(hash)) throw new Error(`Not a hash: ${hash}`);
    return join(this.folder, hash.slice(0, 2), hash);
  }

  has(hash: Hash): boolean {
    return this.sizeOf(hash) !== null;
  }

  put(content: Uint8Array | string): Hash {
    const hash = hashBytes(content);
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    if (this.sizeOf(hash) === bytes.length && readFileSync(this.path(hash)).equals(bytes)) return hash;
    const draft = this.draftPath();
    try {
      writeFileSync(draft, bytes);
      this.settle(draft, hash);
    } finally {
      rmSync(draft, { force: true });
    }
    return hash;
  }

  /** Without reading the file. `known` is its blob, if it is stored and has not changed since. */
  lookUpFile(path: string): { size: number; ctimeMs: number; stamp: string; known: Hash | null } {
    const { size, mtimeMs, ctimeMs, ino } = statSync(path);
    const stamp = `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
    const blob = this.stamps.find(path, stamp);
    return { size, ctimeMs, stamp, known: blob !== null && this.sizeOf(blob) === size ? blob : null };
  }

  async putFile(path: string): Promise<{ blob: Hash; bytes: number }> {
    const { size, ctimeMs, stamp, known } = this.lookUpFile(path);
    if (known !== null) return { blob: known, bytes: size };
    const blob = size <= SMALL_FILE_BYTES ? this.put(readFileSync(path)) : await this.putStream(createReadStream(path));
    if (Date.now() - ctimeMs > SETTLED_MS) this.stamps.keep(path, stamp, blob);
    return { blob, bytes: this.sizeOf(blob) ?? size };
  }

  read(hash: Hash): Buffer {
    let content: Buffer;
    try {
      content = readFileSync(this.path(hash));
    } catch (error) {
      throw codeOf(error) === 'ENOENT' ? this.discard(hash) : error;
    }
    if (hashBytes(content) !== hash) throw this.discard(hash);
    return content;
  }

  async *stream(hash: Hash): AsyncIterable<Buffer> {
    if (!this.has(hash)) throw this.discard(hash);
    const digest = createHash('sha256');
    for await (const chunk of createReadStream(this.path(hash)) as AsyncIterable<Buffer>) {
      digest.update(chunk);
      yield chunk;
    }
    if (digest.digest('hex') !== hash) throw this.discard(hash);
  }

  /** Removes what processes that died were writing. */
  sweepDrafts(): void {
    const folder = join(this.folder, 'drafts');
    for (const name of existsSync(folder) ? readdirSync(folder) : []) {
      if (!isAlive(parseInt(name, 10))) rmSync(join(folder, name), { force: true });
    }
  }

  private async putStream(chunks: AsyncIterable<Buffer>): Promise<Hash> {
    const digest = createHash('sha256');
    const draft = this.draftPath();
    try {
      await pipeline(async function* () {
        for await (const chunk of chunks) {
          digest.update(chunk);
          yield chunk;
        }
      }, createWriteStream(draft));
      const hash = digest.digest('hex');
      this.settle(draft, hash);
      return hash;
    } finally {
      rmSync(draft, { force: true });
    }
  }

  private sizeOf(hash: Hash): number | null {
    return statSync(this.path(hash), { throwIfNoEntry: false })?.size ?? null;
  }

  private draftPath(): string {
    mkdirSync(join(this.folder, 'drafts'), { recursive: true });
    return join(this.folder, 'drafts', `${process.pid}-${randomUUID()}`);
  }

  private settle(draft: string, hash: Hash): void {
    mkdirSync(dirname(this.path(hash)), { recursive: true });
    renameSync(draft, this.path(hash));
  }

  /** Moves it out of the way, so that the next reading of the folder stores it afresh. It may be the only copy. */
  private discard(hash: Hash): OrganizerFault {
    if (this.has(hash)) renameSync(this.path(hash), `${this.path(hash)}.damaged`);
    return new OrganizerFault(
      'damaged-blob',
      `The stored file ${hash.slice(0, 12)} is missing or damaged. Run again to restore it from the folder. A log, or a file that the folder no longer has, needs a rerun or a backup.`,
    );
  }
}
