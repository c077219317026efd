import { buffer } from 'node:stream/consumers';
import { describeSize, insidePath, readLimited } from '../../folder/index.ts';
import { parentsOf } from '../../formats/patch/index.ts';
import { Bytes, decompress, InputError, messageOf, walkTar, type OnTarEntry } from '../../lib/index.ts';
import { fileOf, MIB, sortTree, type Blobs, type Tree, type TreeEntry } from '../../model/index.ts';

export const TARBALL = /\.(tar(\.(gz|xz|bz2|zst))?|tgz|txz|tbz2?)$/i;
const MAX_PACKED_BYTES = 2047 * MIB;
const MAX_FILES = 500_000;
const MAX_FILE_BYTES = 1024 * MIB;
const MAX_BYTES = 16 * 1024 * MIB;

/** Drops the entries of folders that are not empty, and refuses a path that goes through a file or a link. */
export function soundTree(entries: Iterable<TreeEntry>, file: string): Tree {
  const tree = sortTree(entries);
  const parents = new Set(tree.flatMap(({ path }) => parentsOf(path)));
  const clash = tree.find(({ kind, path }) => kind !== 'folder' && parents.has(path));
  if (clash === undefined) return tree.filter(({ path }) => !parents.has(path));
  throw new InputError(`"${clash.path}" is both a folder and a ${clash.kind}.`, 'Pack the archive afresh.', { file });
}

/** The content of a tar file, with its times, as a tree. Nothing is written by the archive's own paths. */
export async function readTarball(file: string, blobs: Blobs): Promise<Tree> {
  const refuse = (cause: string): InputError => new InputError(cause, 'Fetch or pack the archive afresh.', { file });
  if (!TARBALL.test(file)) throw refuse('Only tar files, plain or packed with gzip, bzip2, xz or zstd, can be read.');
  const entries = new Map<string, TreeEntry>();
  const packed = readLimited(file, MAX_PACKED_BYTES);
  let totalBytes = 0;
  const spend = (bytes: number): void => {
    totalBytes += bytes;
    if (totalBytes > MAX_BYTES) throw refuse(`It unpacks to more than ${describeSize(MAX_BYTES)}.`);
  };
  const addEntry: OnTarEntry = async (header, chunks) => {
    const { name, type, linkname, mode = 0, mtime, size = 0 } = header;
    const path = insidePath(name);
    if (path === null) throw refuse(`The path "${name}" leads out of the archive.`);
    if (size > MAX_FILE_BYTES) throw refuse(`"${path}" has more than ${describeSize(MAX_FILE_BYTES)}.`);
    if (entries.size >= MAX_FILES) throw refuse(`It has more than ${MAX_FILES} files.`);
    if (path === '.' || path.split('/').some((step) => /^\.git$/i.test(step))) return;
    if (type === 'directory') entries.set(path, { kind: 'folder', path });
    else if (type === 'symlink') entries.set(path, { kind: 'link', path, target: linkname ?? '' });
    else if (type === 'link') {
      const original = entries.get(insidePath(linkname ?? '') ?? '');
      if (original === undefined) throw refuse(`"${path}" is a hard link to something outside the archive.`);
      entries.set(path, { ...original, path });
    } else if (type === 'file' || type === 'contiguous-file') {
      const timeRank = Math.max(1, Math.floor((mtime?.getTime() ?? 0) / 1000));
      entries.set(path, { ...fileOf(blobs, path, await buffer(chunks), (mode & 0o111) !== 0), timeRank });
    }
  };
  try {
    // Automake still packs in the oldest tar format.
    await walkTar(decompress(Bytes.of(packed), spend), addEntry, { allowUnknownFormat: true });
  } catch (error) {
    throw error instanceof InputError
      ? error
      : refuse(`This cannot be unpacked: ${messageOf(error).replace(/\.$/, '')}.`);
  }
  return soundTree(entries.values(), file);
}

/** What is in a folder of a tree. */
export function subtree(tree: Tree, folder: string): Tree {
  const prefix = `${folder}/`;
  return tree
    .filter(({ path }) => path.startsWith(prefix))
    .map((entry) => ({ ...entry, path: entry.path.slice(prefix.length) }));
}

/** Takes off the one folder that is around everything, if there is one. */
export function unwrapTree(tree: Tree): Tree {
  const [top = ''] = tree[0]?.path.split('/') ?? [];
  const inner = subtree(tree, top);
  return inner.length === tree.length ? inner : tree;
}
