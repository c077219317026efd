import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { move } from './move.ts';

/**
 * A reader sees the old file or the whole new one, even after a crash. Not write-file-atomic: that takes a short write,
 * as on a full disk, for a whole one, and writes through a symbolic link.
 */
export function writeAtomically(path: string, content: Uint8Array | string, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.${basename(path).slice(0, 100)}.${randomUUID()}.tmp`);
  try {
    writeFileSync(draft, content, { mode, flush: true });
    move(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
