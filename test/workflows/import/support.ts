import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { readRoster } from '../../../src-main/folder/read-roster.ts';
import type { ImportKind } from '../../../src-main/workflows/import/plan.ts';
import { runImport, type ImportRequest } from '../../../src-main/workflows/import/run-import.ts';
import { scratchBlobs, scratchFolder } from '../../support/files/scratch.ts';

/** A source in a scratch folder, and a competition that is not there yet. */
export function importing(kind: ImportKind, files: Record<string, string | Uint8Array>, entry = '.') {
  const source = scratchFolder(files);
  const folder = join(scratchFolder(), 'cup');
  return {
    source,
    folder,
    run: (options: Partial<ImportRequest> = {}) =>
      runImport({ kind, source: join(source, entry), folder, dryRun: false, ...options }),
    roster: () => readRoster(folder, scratchBlobs()),
    read: (path: string) => readFileSync(join(folder, path), 'utf8'),
    list: (path: string) =>
      readdirSync(join(folder, path), { recursive: true, withFileTypes: true })
        .filter((child) => !child.isDirectory())
        .map((child) => relative(join(folder, path), join(child.parentPath, child.name)))
        .sort(),
  };
}
