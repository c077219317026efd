import { existsSync, mkdirSync, readdirSync, rmdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { isFolder, writeFolder } from '../../../folder/index.ts';
import { InputError, writeAtomically, writeZipInOrder, ZIP_MODES, type NewZipEntry } from '../../../lib/index.ts';
import type { Blobs, Tree } from '../../../model/index.ts';

/** The times in the zip say only which of a case's source files is newer, which make depends on. */
export function zipPacket(blobs: Blobs, files: Tree): Promise<Buffer> {
  return writeZipInOrder(
    files.map((entry): NewZipEntry => {
      const name = entry.path;
      if (entry.kind === 'folder') return { name, bytes: null };
      if (entry.kind === 'link') return { name, bytes: Buffer.from(entry.target), mode: ZIP_MODES.link };
      const mode = ZIP_MODES[entry.executable ? 'executable' : 'file'];
      return { name, bytes: blobs.read(entry.blob), mode, timeRank: entry.timeRank };
    }),
  );
}

export function checkIsFree(path: string): void {
  if (!existsSync(path) || (isFolder(path) && readdirSync(path).length === 0)) return;
  throw new InputError('Something is already there.', 'Name a new folder or a new .zip for the packet.', {
    file: path,
  });
}

/** As a zip if `path` ends in .zip, and otherwise as a folder. */
export async function writePacket(blobs: Blobs, files: Tree, path: string): Promise<void> {
  if (existsSync(path)) rmdirSync(path);
  if (/\.zip$/i.test(path)) return writeAtomically(path, await zipPacket(blobs, files));
  mkdirSync(dirname(path), { recursive: true });
  await writeFolder(path, files, blobs);
}
