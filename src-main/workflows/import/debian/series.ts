import { posix } from 'node:path';
import { insidePath } from '../../../folder/index.ts';
import { InputError, suggest } from '../../../lib/index.ts';
import { fileOf, openSource, overlayTree, type Blobs, type Tree, type TreeEntry } from '../../../model/index.ts';
import { shellScript, underFolder } from '../../../sandbox/index.ts';
import { subtree } from '../tarball.ts';
import followSeries from './follow-series.sh?raw';
import { changesOf } from './unpack.ts';

const SERIES = 'debian/patches/series';
/** A copy of debian/patches as it was applied, by which the build sees what a team changed there. */
export const IMPORTED_PATCHES = '.pc/.imported';

/**
 * The source has its series applied, so that it is the one that the failure's log speaks of. When a team changes the
 * series, this takes off all from the first difference on, whether or not the team applied it too, and puts the new
 * series on.
 */
export const FOLLOW_SERIES = `# The patch series is applied already. Follow any change to it.\n${shellScript(followSeries)}`;

function nameIn(line: string): string {
  return (
    line
      .replace(/(^|\s)#.*/, '')
      .trim()
      .split(/\s+/)[0] ?? ''
  );
}

function seriesLines(tree: Tree, blobs: Blobs): string[] {
  return (openSource(blobs, tree).read(SERIES)?.content.toString() ?? '').split(/(?<=\n)/);
}

function readPatch(tree: Tree, name: string, blobs: Blobs): Buffer {
  const state = insidePath(name) === name ? openSource(blobs, tree).read(`debian/patches/${name}`) : null;
  if (state?.kind === 'file') return state.content;
  throw new InputError(`The series lists ${name}, which is no file in debian/patches.`, 'Mend the package.');
}

/** Takes a patch out of the series and out of the tree, where it would give the answer away. */
export function takeOutPatch(tree: Tree, wanted: string, blobs: Blobs): { tree: Tree; name: string; patch: Buffer } {
  const lines = seriesLines(tree, blobs);
  const names = lines.map(nameIn).filter((name) => name !== '');
  const spellings = (name: string): string[] => [
    `debian/patches/${name}`,
    posix.basename(name),
    name.replace(/\.(patch|diff)$/, ''),
  ];
  const [name, rival] = names.includes(wanted) ? [wanted] : names.filter((each) => spellings(each).includes(wanted));
  if (name === undefined || rival !== undefined) {
    throw new InputError(
      `The package's series has no patch "${wanted}".`,
      names.length === 0 ? 'It has none at all.' : suggest(wanted, names),
    );
  }
  const series = fileOf(blobs, SERIES, lines.filter((line) => nameIn(line) !== name).join(''));
  const rest = tree.filter(({ path }) => path !== SERIES && path !== `debian/patches/${name}`);
  return { tree: [...rest, series], name, patch: readPatch(tree, name, blobs) };
}

/** Applies the series and leaves quilt's records in `.pc`, as dpkg-source does: some packages pop it to clean. */
export function applySeries(unpatched: Tree, blobs: Blobs, cure: string): Tree {
  const names = seriesLines(unpatched, blobs)
    .map(nameIn)
    .filter((name) => name !== '');
  const records: TreeEntry[] = [
    fileOf(blobs, '.version', '2\n'),
    fileOf(blobs, '.quilt_patches', 'debian/patches\n'),
    fileOf(blobs, '.quilt_series', 'series\n'),
    fileOf(blobs, 'applied-patches', names.map((name) => `${name}\n`).join('')),
  ];
  // All patched files get one time, or make would remake `configure` from a `configure.ac` that was patched later.
  const patched = new Set<string>();
  let tree = unpatched;
  for (const name of new Set(names)) {
    const changes = changesOf(name, readPatch(unpatched, name, blobs), tree, blobs, cure);
    for (const { path, before } of changes) {
      records.push(fileOf(blobs, `${name}/${path}`, before?.content ?? '', before?.executable));
      patched.add(path);
    }
    tree = overlayTree(
      blobs,
      tree,
      changes.map((change) => (change.after?.content.length === 0 ? { ...change, after: null } : change)),
    );
  }
  const timeRank = tree.reduce(
    (newest, entry) => (entry.kind === 'file' ? Math.max(newest, entry.timeRank) : newest),
    0,
  );
  return [
    ...tree.map((entry) => (entry.kind === 'file' && patched.has(entry.path) ? { ...entry, timeRank } : entry)),
    ...underFolder('.pc', records),
    ...underFolder(IMPORTED_PATCHES, subtree(unpatched, 'debian/patches')),
  ];
}
