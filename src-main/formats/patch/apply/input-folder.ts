// Build-Bench keeps a package in input/. Its own diffs name that folder, and a diff made inside the package does not.
import type { FileChange, Source } from '../../../model/index.ts';
import type { FilePatch } from '../types.ts';
import { mayCreate } from './header-names.ts';
import type { DraftTree } from './patched-tree.ts';

export const INPUT = 'input/';
/** The published cases have the folder one level down. */
const NAMES_INPUT = /^(?:source\/)?input\//;

/** How all the paths of one patch relate to the source. */
export interface PathReading {
  /** The paths start inside the source's input/. */
  isInside: boolean;
  /** What the paths start with and the source's do not. */
  extraFolder: string;
}

export const AS_WRITTEN: PathReading = { isInside: false, extraFolder: '' };
const INSIDE: PathReading = { isInside: true, extraFolder: '' };

export function insideInput(source: Source): Source {
  const inner = source.tree.filter(({ path }) => path.startsWith(INPUT));
  return {
    tree: inner.map((entry) => ({ ...entry, path: entry.path.slice(INPUT.length) })),
    read: (path) => source.read(INPUT + path),
  };
}

export function underInput(change: FileChange): FileChange {
  return { ...change, path: INPUT + change.path, ...(change.from !== undefined && { from: INPUT + change.from }) };
}

/** Whether some section fits when `written` in its path is read as `meant`, and does not when it is read as `other`. */
function favours(files: FilePatch[], tree: DraftTree, written: string, meant: string, other: string): boolean {
  return files.some((file) => {
    const rest = (file.from ?? file.path).slice(written.length);
    // For a new file, only its first folder can tell: `debian` in debian/patches/new.patch.
    const folder = file.action === 'add' || mayCreate(file) ? /^[^/]+(?=\/)/.exec(rest)?.[0] : undefined;
    const fits = (front: string): boolean =>
      folder === undefined ? file.action !== 'add' && tree.kinds.has(front + rest) : tree.hasFolder(front + folder);
    return fits(meant) && !fits(other);
  });
}

function readingsWithInput(files: FilePatch[], tree: DraftTree, shared: string | null): PathReading[] {
  if (shared === INPUT) {
    // The package may have an input/ of its own.
    if (!tree.hasFolder(`${INPUT}input`) || favours(files, tree, INPUT, INPUT, INPUT + INPUT)) return [AS_WRITTEN];
    return favours(files, tree, INPUT, INPUT + INPUT, INPUT) ? [INSIDE] : [AS_WRITTEN, INSIDE];
  }
  if (shared !== null && !tree.hasFolder(`${INPUT}source/input`)) return [{ isInside: false, extraFolder: 'source/' }];
  // Such as input/x or /workspace/work/repo/input/x, but not src/input/x of a package that has src/.
  const namesFolder = files.some(
    ({ path }) => /(?:^|\/)input\//.test(path) && !tree.hasFolder(INPUT + path.slice(0, path.indexOf('/'))),
  );
  const isSettled = namesFolder || files.some(({ path, from }) => tree.kinds.has(from ?? path));
  return [isSettled ? AS_WRITTEN : INSIDE];
}

/** One reading, or two if the source's files and folders fit both equally. */
export function readingsOf(files: FilePatch[], tree: DraftTree): PathReading[] {
  const front = NAMES_INPUT.exec(files[0]?.path ?? '')?.[0] ?? null;
  const startsAlike = ({ path, from }: FilePatch): boolean =>
    front !== null && path.startsWith(front) && (from ?? path).startsWith(front);
  const shared = files.every(startsAlike) ? front : null;
  const holdsOnlyInput = tree.hasFolder('input') && tree.source.tree.every(({ path }) => `${path}/`.startsWith(INPUT));
  if (holdsOnlyInput) return readingsWithInput(files, tree, shared);
  if (shared === null || favours(files, tree, shared, shared, '')) return [AS_WRITTEN];
  const isBarePackage = tree.kinds.has('debian/control') && !tree.hasFolder(shared.slice(0, -1));
  // Outside a package, a new input/data/x may well be meant as written, even beside a data/.
  const isPackage = tree.source.tree.some(({ path }) => /^debian\/|^(?:SPECS\/)?[^/]+\.(?:spec|dsc)$/.test(path));
  const telling = files.filter((file) => isPackage || (file.action !== 'add' && !mayCreate(file)));
  const isExtra = isBarePackage || favours(telling, tree, shared, '', shared);
  return [isExtra ? { isInside: false, extraFolder: shared } : AS_WRITTEN];
}
