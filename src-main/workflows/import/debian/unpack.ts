import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { applyPatch, PATCH_LIMITS } from '../../../formats/patch/index.ts';
import { InputError, messageOf } from '../../../lib/index.ts';
import { openSource, overlayTree, type Blobs, type FileChange, type Tree } from '../../../model/index.ts';
import { underFolder } from '../../../sandbox/index.ts';
import { readTarball, soundTree, unwrapTree } from '../tarball.ts';
import type { Dsc } from './dsc.ts';

const FORMATS = ['1.0', '3.0 (native)', '3.0 (quilt)'];

/** The changes that one of the package's own patches makes. */
export function changesOf(name: string, patch: Buffer, tree: Tree, blobs: Blobs, cure: string): FileChange[] {
  const application = applyPatch(patch, openSource(blobs, tree), { strict: false, exactPaths: true });
  if (application.status === 'refused')
    throw new InputError(`${name} does not apply. ${application.failure.message}`, cure);
  return application.status === 'empty' ? [] : application.changes;
}

function without(tree: Tree, folder: string): Tree {
  return tree.filter(({ path }) => path !== folder && !path.startsWith(`${folder}/`));
}

function gunzip(file: string): Buffer {
  try {
    return gunzipSync(readFileSync(file), { maxOutputLength: PATCH_LIMITS.bytes });
  } catch (error) {
    throw new InputError(`This cannot be unpacked: ${messageOf(error)}.`, 'Fetch the package again.', { file });
  }
}

/** Lays a source package out as `dpkg-source --skip-patches` does, with no need of dpkg on this machine. */
export async function unpackSource({ file, format, parts }: Dsc, blobs: Blobs): Promise<Tree> {
  if (!FORMATS.includes(format)) {
    throw new InputError(`Its format is ${format}.`, `Only ${FORMATS.join(', ')} can be imported.`, { file });
  }
  const componentOf = (part: string): string | undefined => /\.orig-([a-z0-9-]+)\.tar\.\w+$/i.exec(part)?.[1];
  const packaging = parts.find((part) => /\.(debian\.tar\.\w+|diff\.gz)$/i.test(part));
  const main = parts.find((part) => part !== packaging && componentOf(part) === undefined);
  if (main === undefined) throw new InputError('It lists no upstream tarball.', 'Fetch the package again.', { file });
  let tree = unwrapTree(await readTarball(main, blobs));
  for (const part of parts) {
    const component = componentOf(part);
    if (component !== undefined)
      tree = [...without(tree, component), ...underFolder(component, unwrapTree(await readTarball(part, blobs)))];
  }
  if (packaging !== undefined && /\.diff\.gz$/i.test(packaging)) {
    tree = overlayTree(
      blobs,
      tree,
      changesOf(basename(packaging), gunzip(packaging), tree, blobs, 'Fetch the package again.'),
    );
  } else if (packaging !== undefined) {
    const layers = [...without(without(tree, 'debian'), '.pc'), ...(await readTarball(packaging, blobs))];
    tree = [...new Map(layers.map((entry) => [entry.path, entry])).values()];
  }
  return soundTree(
    tree.map((entry) =>
      entry.path === 'debian/rules' && entry.kind === 'file' ? { ...entry, executable: true } : entry,
    ),
    file,
  );
}
