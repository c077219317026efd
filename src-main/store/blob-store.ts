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
import type { Blobs, SizedBlob } from '../model/index.ts';
import { isSettled, stampOf } from './folder-index/stamps.ts';

const SMALL_FILE_BYTES = 1 << 20;

export class BlobStore implements Blobs {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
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

  async putFile(path: string): Promise<SizedBlob> {
    if (statSync(path).size > SMALL_FILE_BYTES) return this.putStream(createReadStream(path));
    const content = readFileSync(path);
    return { blob: this.put(content), bytes: content.length };
  }

  sizeOf(hash: Hash): number | null {
    return statSync(this.path(hash), { throwIfNoEntry: false })?.size ?? null;
  }

  isSound(hash: Hash): boolean {
    try {
      return hashBytes(readFileSync(this.path(hash))) === hash;
    } catch {
      return false;
    }
  }

  /** The same for as long as no blob comes or goes. Null just after one did, when the next might not show. */
  stamp(): Hash | null {
    const startedMs = Date.now();
    const shards = (existsSync(this.folder) ? readdirSync(this.folder) : [])
      .filter((name) => name.length === 2)
      .map((name) => statSync(join(this.folder, name)));
    return shards.every((stats) => isSettled(stats, startedMs)) ? hashBytes(shards.map(stampOf).join()) : null;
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

  private async putStream(chunks: AsyncIterable<Buffer>): Promise<SizedBlob> {
    const digest = createHash('sha256');
    const draft = this.draftPath();
    let bytes = 0;
    try {
      await pipeline(async function* () {
        for await (const chunk of chunks) {
          digest.update(chunk);
          bytes += chunk.length;
          yield chunk;
        }
      }, createWriteStream(draft));
      const blob = digest.digest('hex');
      this.settle(draft, blob);
      return { blob, bytes };
    } finally {
      rmSync(draft, { force: true });
    }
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
