import { randomUUID } from 'node:crypto';
import { chmodSync, constants, lstatSync, mkdirSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { codeOf, InputError, move } from '../../lib/index.ts';
import type { Blobs, Tree, TreeEntry } from '../../model/index.ts';
import { readLinkTarget } from './read-tree.ts';

async function isThere(folder: string, entry: TreeEntry, blobs: Blobs): Promise<boolean> {
  const file = join(folder, entry.path);
  try {
    // Git keeps no empty folders, so a missing empty folder is no edit.
    if (entry.kind === 'folder') return true;
    if (entry.kind === 'link') return readLinkTarget(file) === entry.target;
    return lstatSync(file).size === entry.bytes && (await blobs.putFile(file)).blob === entry.blob;
  } catch {
    return false;
  }
}

/** The first planned path that is missing from the folder or differs there. Further files in the folder do not matter. */
export async function findDifference(folder: string, tree: Tree, blobs: Blobs): Promise<string | null> {
  for (const entry of tree) if (!(await isThere(folder, entry, blobs))) return entry.path;
  return null;
}

function writeLink(target: string, path: string): void {
  try {
    symlinkSync(target, path);
  } catch (error) {
    if (codeOf(error) !== 'EPERM') throw error;
    throw new InputError(
      'It holds a symbolic link, which cannot be made here.',
      'On Windows, turn on Developer Mode. Elsewhere, import onto a disk that has links.',
    );
  }
}

async function writeTree(folder: string, tree: Tree, blobs: Blobs): Promise<void> {
  // Folders first and links last, so that nothing is ever written through a link.
  const folders = new Set(tree.map(({ kind, path }) => (kind === 'folder' ? path : dirname(path))));
  for (const path of folders) mkdirSync(join(folder, path), { recursive: true });
  for (const entry of tree) {
    if (entry.kind !== 'file') continue;
    const file = join(folder, entry.path);
    await copyFile(blobs.path(entry.blob), file, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
    chmodSync(file, entry.executable ? 0o755 : 0o644);
    if (entry.timeRank > 0) utimesSync(file, entry.timeRank, entry.timeRank);
  }
  for (const entry of tree) if (entry.kind === 'link') writeLink(entry.target, join(folder, entry.path));
}

/** The folder appears whole or not at all. Its draft is hidden, so the competition's reader passes over it. */
export async function writeFolder(folder: string, tree: Tree, blobs: Blobs): Promise<void> {
  const draft = join(dirname(folder), `.import-${randomUUID()}`);
  try {
    await writeTree(draft, tree, blobs);
    move(draft, folder);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
    throw new InputError('Two of its paths are one on this disk.', 'Import onto a disk that tells letter case apart.');
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
