import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

// Imports nothing of vitest, so that Playwright's tests can use it too.

/** Writes files under a folder. One that starts with `#!` is made executable. */
export function writeFiles(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
    if (typeof content === 'string' && content.startsWith('#!')) chmodSync(join(folder, path), 0o755);
  }
}
