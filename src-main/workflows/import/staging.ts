import { createReadStream, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hashFile } from '../../folder/index.ts';
import { hashBytes, InputError, type Hash } from '../../lib/index.ts';
import type { Blobs } from '../../model/index.ts';

const SMALL_FILE_BYTES = 1 << 20;

/** The content of a plan. The source's own files are only pointed at, since a log alone can have gigabytes. */
export class Staging implements Blobs {
  private readonly folder = mkdtempSync(join(tmpdir(), 'patchcourt-import-'));
  private readonly files = new Map<Hash, string>();

  put(content: Uint8Array | string): Hash {
    const hash = hashBytes(content);
    if (!this.files.has(hash)) {
      writeFileSync(join(this.folder, hash), content);
      this.files.set(hash, join(this.folder, hash));
    }
    return hash;
  }

  async putFile(path: string): Promise<{ blob: Hash; bytes: number }> {
    const stats = statSync(path);
    if (!stats.isFile()) throw new InputError('This is not a plain file.', 'Put a file here.', { file: path });
    const blob = stats.size <= SMALL_FILE_BYTES ? hashBytes(readFileSync(path)) : await hashFile(path);
    if (!this.files.has(blob)) this.files.set(blob, path);
    return { blob, bytes: stats.size };
  }

  has(hash: Hash): boolean {
    return this.files.has(hash);
  }

  path(hash: Hash): string {
    const file = this.files.get(hash);
    if (file === undefined) throw new Error(`Nothing is staged as ${hash}`);
    return file;
  }

  read(hash: Hash): Buffer {
    return readFileSync(this.path(hash));
  }

  stream(hash: Hash): AsyncIterable<Buffer> {
    return createReadStream(this.path(hash));
  }

  close(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
