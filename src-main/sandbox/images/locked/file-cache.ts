import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Chunks, Hash } from '../../../lib/index.ts';

/** No package is this large. It stops a server that never ends its answer from filling the disk. */
const MOST_BYTES = 8 * 2 ** 30;

/**
 * Files named by their SHA-256, so that no name from a lock or an archive is ever part of a path. The folder may be
 * deleted between runs, since a missing file is fetched again.
 */
export class FileCache {
  private readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  path(sha256: Hash): string {
    if (!/^[0-9a-f]{64}$/.test(sha256)) throw new Error(`"${sha256}" is not a SHA-256.`);
    return join(this.folder, sha256);
  }

  /** Reads the file to be sure, since it may have been damaged on the disk. */
  async has(sha256: Hash): Promise<boolean> {
    if (!existsSync(this.path(sha256))) return false;
    const hash = createHash('sha256');
    for await (const chunk of createReadStream(this.path(sha256)) as AsyncIterable<Buffer>) hash.update(chunk);
    return hash.digest('hex') === sha256;
  }

  /** Keeps the content only if it has the expected hash. Returns the hash that it has. */
  async put(expected: Hash, content: Chunks): Promise<Hash> {
    await mkdir(this.folder, { recursive: true });
    const partial = `${this.path(expected)}.${randomUUID()}.part`;
    const hash = createHash('sha256');
    const hashed = async function* (): AsyncGenerator<Uint8Array> {
      let bytes = 0;
      for await (const chunk of content) {
        if ((bytes += chunk.length) > MOST_BYTES) return;
        hash.update(chunk);
        yield chunk;
      }
    };
    try {
      await pipeline(hashed(), createWriteStream(partial));
      const found = hash.digest('hex');
      if (found === expected) await rename(partial, this.path(expected));
      return found;
    } finally {
      await rm(partial, { force: true });
    }
  }
}
