import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openSource, sortTree } from '../../../src-main/model/content/tree.ts';
import { BlobStore } from '../../../src-main/store/blob-store.ts';
import { writeFiles } from './write-files.ts';

export { writeFiles };

/** A temporary folder that goes when the test ends. */
export function scratchFolder(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'patchcourt-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

export function scratchBlobs() {
  return new BlobStore(scratchFolder());
}

export function sourceOf(files: Record<string, string | Uint8Array>, blobs = scratchBlobs()) {
  const entries = Object.entries(files).map(([path, content]) => ({
    kind: 'file' as const,
    path,
    executable: false,
    blob: blobs.put(content),
    bytes: Buffer.byteLength(content),
    timeRank: 0,
  }));
  return openSource(blobs, sortTree(entries));
}
