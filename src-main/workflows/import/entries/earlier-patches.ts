import { readFileSync } from 'node:fs';
import { caseNameOf, isFolder, listChildren, nameKey, PATCH_EXTENSION } from '../../../folder/index.ts';
import { hashBytes } from '../../../lib/index.ts';
import type { PlannedFolder } from '../plan.ts';

/**
 * Compares planned patches with those that the team has for the case in its folder `patches`, as `CASE/NAME.diff` or
 * as `CASE.diff`. Content counts and names do not, since a second copy would be judged as a second patch.
 */
export function compareWithEarlier(
  patches: string,
  planned: PlannedFolder,
): { action: 'unchanged' | 'kept'; notes: string[] } | null {
  if (!isFolder(patches)) return null;
  const key = nameKey(planned.case);
  const mayBeOfCase = (name: string): boolean => nameKey(name).startsWith(key);
  const places = listChildren(patches, mayBeOfCase).filter((child) => nameKey(caseNameOf(child)) === key);
  if (places[0] === undefined) return null;
  const diffs = places
    .flatMap((place) => (place.kind === 'folder' ? listChildren(place.path) : place))
    .filter(({ kind, name }) => kind === 'file' && PATCH_EXTENSION.test(name));
  const known = new Set(diffs.map(({ path }) => hashBytes(readFileSync(path))));
  if (planned.tree.every((entry) => entry.kind !== 'file' || known.has(entry.blob)))
    return { action: 'unchanged', notes: planned.notes };
  const note = `The team has another patch in patches/${places[0].name}. Replace it on the Entries screen, or delete it and import again.`;
  return { action: 'kept', notes: [note] };
}
