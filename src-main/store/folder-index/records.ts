import {
  closeSync,
  constants,
  ftruncateSync,
  mkdirSync,
  openSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { hashBytes } from '../../lib/index.ts';

const HASH_LENGTH = 64;
const LARGEST_BYTES = 256 << 20;

/**
 * JSON files that may be lost at any moment. Each begins with the hash of its content, so one that is damaged, cut short
 * or being written by another process counts as missing. That needs no lock and no flush.
 */
export class Records {
  private readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  read<Value>(key: string, kind: string): Value | null {
    try {
      const path = this.pathOf(key, kind);
      if (statSync(path).size > LARGEST_BYTES) return null;
      const bytes = readFileSync(path);
      const content = bytes.subarray(HASH_LENGTH);
      const isWhole = bytes.toString('latin1', 0, HASH_LENGTH) === hashBytes(content);
      return isWhole ? (JSON.parse(content.toString()) as Value) : null;
    } catch {
      return null;
    }
  }

  write(key: string, kind: string, value: unknown): void {
    const [path, content] = [this.pathOf(key, kind), JSON.stringify(value)];
    try {
      mkdirSync(this.folder, { recursive: true });
      // Written over in place: freeing a file's blocks costs far more than writing it.
      const file = openSync(path, constants.O_WRONLY | constants.O_CREAT | constants.O_NOFOLLOW);
      try {
        writeFileSync(file, hashBytes(content) + content);
        ftruncateSync(file, HASH_LENGTH + Buffer.byteLength(content));
      } finally {
        closeSync(file);
      }
    } catch {
      // The next reading is slower, and nothing else is lost.
    }
  }

  private pathOf(key: string, kind: string): string {
    return join(this.folder, `${hashBytes(key)}.${kind}`);
  }
}
