import { existsSync, realpathSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { findChild, insidePath, isFolder } from '../../folder/index.ts';
import { InputError } from '../../lib/index.ts';

/**
 * Where a path that a benchmark names really is, or null if it is not there. A benchmark is outside material, so
 * neither the path nor a link on it may lead out of `root`.
 */
export function findInside(root: string, ...steps: string[]): string | null {
  const written = steps.join('/');
  const path = insidePath(written);
  const leadsOut = new InputError(`The path "${written}" leads out of the source.`, 'Put the file inside it.');
  if (path === null) throw leadsOut;
  let found = root;
  for (const name of path.split('/')) {
    const next = existsSync(join(found, name)) ? join(found, name) : isFolder(found) && findChild(found, name)?.path;
    if (!next || !existsSync(next)) return null;
    found = next;
  }
  const inside = relative(realpathSync(root), realpathSync(found));
  if (insidePath(inside.split(sep).join('/')) === null) throw leadsOut;
  return found;
}

export function requireInside(root: string, ...steps: string[]): string {
  const found = findInside(root, ...steps);
  if (found !== null) return found;
  throw new InputError('This is missing.', 'Fetch the source again, whole.', { file: join(root, ...steps) });
}
