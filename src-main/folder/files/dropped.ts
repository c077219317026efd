import { existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { codeOf, InputError } from '../../lib/index.ts';
import { MIB } from '../../model/index.ts';
import { isFolder, isSystemLitter } from './names.ts';
import { listTree } from './read-tree.ts';
import { readLimited } from './saved-text.ts';
import { readZip, type ZipFile } from './zip.ts';

const MAX_BYTES = 512 * MIB;
const MAX_FILES = 20_000;

export type DroppedFile = ZipFile;

export function isZip(path: string): boolean {
  return /\.zip$/i.test(path) && !isFolder(path);
}

/** Gives the files that stand for a symbolic link. `path` is where the link lies in the drop, and `file` on disk. */
export type LinkReader = (link: { path: string; file: string }) => DroppedFile[];

/** The files of a folder or a zip, or the one file. A folder's own name is left out unless `keepsFolder` wants it. */
export async function readDropped(
  path: string,
  keepsFolder: (name: string) => boolean = () => false,
  readLink?: LinkReader,
): Promise<DroppedFile[]> {
  if (!existsSync(path)) throw new InputError('There is no such file or folder.', 'Check its name.', { file: path });
  if (isZip(path)) {
    return readZip(path, { maxPackedBytes: MAX_BYTES, maxUnpackedBytes: MAX_BYTES, maxFiles: MAX_FILES, keepsFolder });
  }
  const name = basename(path);
  if (!isFolder(path)) return [{ path: name, content: readLimited(path, MAX_BYTES), executable: false }];
  const skip = (child: string): boolean => child === '.git' || isSystemLitter(child);
  return listTree(path, { skip, maxFiles: MAX_FILES, maxBytes: MAX_BYTES }).flatMap((item) => {
    if (item.kind === 'folder') return [];
    const inner = keepsFolder(name) ? `${name}/${item.path}` : item.path;
    if (item.kind === 'file') return { path: inner, content: readFileSync(item.file), executable: item.executable };
    if (readLink !== undefined) return readLink({ path: inner, file: item.file });
    throw new InputError(`"${item.path}" is a symbolic link.`, 'Put a copy in its place.');
  });
}

/** All get one time, so that the order of writing cannot make make or autotools rebuild anything. */
export function writeDropped(folder: string, files: readonly DroppedFile[]): void {
  const now = new Date();
  for (const { path, content, executable } of files) {
    const file = join(folder, path);
    try {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content, { flag: 'wx', mode: executable ? 0o755 : 0o644 });
    } catch (error) {
      if (codeOf(error) !== 'EEXIST' && codeOf(error) !== 'ENOTDIR') throw error;
      throw new InputError(`Two of the files would both be "${path}".`, 'Rename one of them.');
    }
    utimesSync(file, now, now);
  }
}
