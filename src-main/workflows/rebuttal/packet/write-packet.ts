import { existsSync, mkdirSync, readdirSync, rmdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { isFolder, writeFolder } from '../../../folder/index.ts';
import { InputError, writeAtomically } from '../../../lib/index.ts';
import type { Blobs, Tree } from '../../../model/index.ts';

// A zip keeps times in steps of two seconds.
const TIME_STEP_MS = 2000;

/** Its only times give the order of a case's source files, which make depends on. */
export function zipPacket(blobs: Blobs, files: Tree): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const entry of files) {
    const steps = entry.kind === 'file' ? entry.timeRank : 0;
    const time = {
      mtime: new Date(new Date(2020, 0, 1, 12).getTime() + steps * TIME_STEP_MS),
      forceDosTimestamp: true,
    };
    if (entry.kind === 'folder') zip.addEmptyDirectory(entry.path, time);
    else if (entry.kind === 'link') zip.addBuffer(Buffer.from(entry.target), entry.path, { ...time, mode: 0o120777 });
    else zip.addBuffer(blobs.read(entry.blob), entry.path, { ...time, mode: entry.executable ? 0o100755 : 0o100644 });
  }
  zip.end();
  return buffer(zip.outputStream);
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
