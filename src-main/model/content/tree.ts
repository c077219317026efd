import { compareText, hashValue, type Hash } from '../../lib/index.ts';
import { putJson, type Blobs } from './blobs.ts';

/** Paths are relative, with forward slashes. Only empty folders have an entry. */
export type TreeEntry =
  | {
      kind: 'file';
      path: string;
      executable: boolean;
      blob: Hash;
      bytes: number;
      /** The rank of its modification time in the tree, from 0; make and autotools depend on the order. */
      timeRank: number;
    }
  | { kind: 'link'; path: string; target: string }
  | { kind: 'folder'; path: string };

export type TreeFile = Extract<TreeEntry, { kind: 'file' }>;

/** Sorted by path with `compareText`. */
export type Tree = readonly TreeEntry[];

/** A stored tree. `content` leaves the times out, so that two clones of one folder agree on it. */
export interface TreeRef {
  content: Hash;
  /** The blob that lists the entries, or that holds a `StoredDifference`. */
  manifest: Hash;
}

interface Difference {
  removed: string[];
  /** The entries that are new or changed. */
  written: TreeEntry[];
}

/** A patched tree. `base` is the manifest of the source, which all of a case's patches share. */
interface StoredDifference extends Difference {
  base: Hash;
}

/** One side of a change. A link's content is its target. */
export interface FileState {
  kind: 'file' | 'link';
  executable: boolean;
  content: Buffer;
}

/** What really happened to one path. A rename is a deletion and an addition. */
export interface FileChange {
  path: string;
  before: FileState | null;
  after: FileState | null;
  /** Set on the addition of a rename or a copy. */
  from?: string;
}

/** A tree that can be read. */
export interface Source {
  tree: Tree;
  /** Null for a folder or a path that is not there. Never follows a link. */
  read(path: string): FileState | null;
}

/** Stores the content, and gives its entry for a tree. */
export function fileOf(blobs: Blobs, path: string, content: Buffer | string, executable: boolean = false): TreeFile {
  return { kind: 'file', path, executable, blob: blobs.put(content), bytes: Buffer.byteLength(content), timeRank: 0 };
}

export function sortTree(entries: Iterable<TreeEntry>): Tree {
  return [...entries].sort((a, b) => compareText(a.path, b.path));
}

export function hashTree(tree: Tree): Hash {
  return hashValue(tree.map((entry) => (entry.kind === 'file' ? [entry.path, entry.executable, entry.blob] : entry)));
}

export function storeTree(blobs: Blobs, tree: Tree): TreeRef {
  return { content: hashTree(tree), manifest: putJson(blobs, tree) };
}

const LARGE_TREE_ENTRIES = 1000;
// Several stages of each patch load the case's source, and parsing a large manifest takes most of that time.
let lastLarge: { manifest: Hash; tree: WeakRef<Tree> } | null = null;

function readManifest(blobs: Blobs, manifest: Hash): Tree {
  // The blob is read in any case, so that a store which has lost it says so.
  const json = blobs.read(manifest);
  const known = lastLarge?.manifest === manifest ? lastLarge.tree.deref() : undefined;
  const stored = known ?? (JSON.parse(json.toString('utf8')) as Tree | StoredDifference);
  if ('base' in stored) return applyDifference(readManifest(blobs, stored.base), stored);
  if (stored.length >= LARGE_TREE_ENTRIES) lastLarge = { manifest, tree: new WeakRef(stored) };
  return stored;
}

export function loadTree(blobs: Blobs, ref: TreeRef): Tree {
  return readManifest(blobs, ref.manifest);
}

export function openSource(blobs: Blobs, tree: Tree): Source {
  const byPath = new Map(tree.map((entry) => [entry.path, entry]));
  return {
    tree,
    read(path: string): FileState | null {
      const entry = byPath.get(path);
      if (entry === undefined || entry.kind === 'folder') return null;
      return entry.kind === 'link'
        ? { kind: 'link', executable: false, content: Buffer.from(entry.target) }
        : { kind: 'file', executable: entry.executable, content: blobs.read(entry.blob) };
    },
  };
}

function differenceOf(blobs: Blobs, tree: Tree, changes: readonly FileChange[]): Difference {
  const timeRank = tree.reduce((most, entry) => (entry.kind === 'file' ? Math.max(most, entry.timeRank) : most), 0) + 1;
  const { removed, written }: Difference = { removed: [], written: [] };
  for (const [path, after] of new Map(changes.map((change) => [change.path, change.after]))) {
    if (after === null) removed.push(path);
    else if (after.kind === 'link') written.push({ kind: 'link', path, target: after.content.toString() });
    else {
      const { executable, content } = after;
      written.push({ kind: 'file', path, executable, blob: blobs.put(content), bytes: content.length, timeRank });
    }
  }
  return { removed, written };
}

function applyDifference(tree: Tree, { removed, written }: Difference): Tree {
  const touched = new Set([...removed, ...written.map(({ path }) => path)]);
  return sortTree([...tree.filter(({ path }) => !touched.has(path)), ...written]);
}

/** The tree after the changes, with the changed files newest. */
export function overlayTree(blobs: Blobs, tree: Tree, changes: readonly FileChange[]): Tree {
  return applyDifference(tree, differenceOf(blobs, tree, changes));
}

/** Stores what `overlayTree` gives, at the cost of the changes alone. */
export function storeOverlay(blobs: Blobs, base: TreeRef, changes: readonly FileChange[]): TreeRef {
  const tree = loadTree(blobs, base);
  const stored: StoredDifference = { base: base.manifest, ...differenceOf(blobs, tree, changes) };
  return { content: hashTree(applyDifference(tree, stored)), manifest: putJson(blobs, stored) };
}
