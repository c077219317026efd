import { compareNatural, InputError, nearest, type Problem } from '../../lib/index.ts';
import { MIB, type Blobs, type Submission } from '../../model/index.ts';
import { listChildren, nameKey, type Child } from '../files/names.ts';
import { checkLimited } from '../files/saved-text.ts';
import { problemOf } from '../problems.ts';

export const MAX_PATCH_BYTES = 16 * MIB;
export const PATCH_EXTENSION = /\.(diff|patch)$/i;
const MAX_PATCHES_OF_CASE = 1000;

export type CasePatches = Extract<Submission, { kind: 'patches' }>['cases'][number];

/** A team's link could point at the reference or at another team's work. */
export function refuseLink({ kind, path }: Child): void {
  if (kind !== 'link') return;
  throw new InputError('A symbolic link in an entry is never followed.', 'Put a copy here.', { file: path });
}

function listDiffs(child: Child, warnings: Problem[]): Child[] {
  if (PATCH_EXTENSION.test(child.name) && child.kind !== 'folder') return [child];
  refuseLink(child);
  const children = listChildren(child.path);
  if (children.length > MAX_PATCHES_OF_CASE) {
    throw new InputError(`It has more than ${MAX_PATCHES_OF_CASE} files.`, 'Keep at most five diffs.', {
      file: child.path,
    });
  }
  return children.filter(({ name, path }) => {
    if (PATCH_EXTENSION.test(name)) return true;
    warnings.push({
      file: path,
      line: null,
      cause: 'This is not read as a patch.',
      cure: 'End its name with .diff or .patch.',
    });
    return false;
  });
}

async function readOfCase(
  id: string,
  places: Child[],
  counted: number,
  blobs: Blobs,
  warnings: Problem[],
): Promise<CasePatches> {
  const read: CasePatches = { case: id, patches: [], problem: null };
  const diffs: Child[] = [];
  for (const place of places) {
    try {
      diffs.push(...listDiffs(place, warnings));
    } catch (error) {
      read.problem ??= problemOf(error, place.path);
    }
  }
  for (const [index, diff] of diffs.sort((a, b) => compareNatural(a.name, b.name)).entries()) {
    try {
      refuseLink(diff);
      if (read.patches.at(-1)?.name === diff.name) {
        throw new InputError('Two patches for this case have this name.', 'Rename one of them.', { file: diff.path });
      }
      checkLimited(diff.path, MAX_PATCH_BYTES);
      read.patches.push({ name: diff.name, blob: (await blobs.putFile(diff.path)).blob });
    } catch (error) {
      // A diff that would not be judged anyway costs the team nothing.
      if (index < counted) read.problem ??= problemOf(error, diff.path);
      else warnings.push(problemOf(error, diff.path));
    }
  }
  return read;
}

/** The case id that a name stands for: the same id, or the only id that differs from the name just in letter case. */
export function matchId(name: string, ids: readonly string[]): string | null {
  if (ids.includes(name)) return name;
  const [match, rival] = ids.filter((id) => nameKey(id) === nameKey(name));
  return rival === undefined ? (match ?? null) : null;
}

/** The case that a child of patches/ is named after: `CASE/` or `CASE.diff`. */
export function caseNameOf({ kind, name }: Child): string {
  return kind === 'folder' ? name : name.replace(PATCH_EXTENSION, '');
}

/** Reads an entry's patches/ folder. `counted` says, for each case, how many of its diffs are judged. */
export async function readPatches(
  folder: string,
  counted: ReadonlyMap<string, number>,
  blobs: Blobs,
): Promise<{ cases: CasePatches[]; warnings: Problem[] }> {
  const ids = [...counted.keys()];
  const warnings: Problem[] = [];
  const places = new Map<string, Child[]>();
  for (const child of listChildren(folder)) {
    const name = caseNameOf(child);
    const id = counted.has(name) ? name : matchId(name, ids);
    if (id !== null) places.set(id, [...(places.get(id) ?? []), child]);
    else {
      const near = nearest(name, ids);
      const cure = near === null ? 'Patches go in patches/CASE/.' : `Did you mean "${near}"?`;
      warnings.push({
        file: child.path,
        line: null,
        cause: `There is no case "${name}", so this is not judged.`,
        cure,
      });
    }
  }
  const cases: CasePatches[] = [];
  for (const [id, children] of [...places].sort(([a], [b]) => compareNatural(a, b))) {
    const read = await readOfCase(id, children, counted.get(id) ?? 0, blobs, warnings);
    if (read.patches.length > 0 || read.problem !== null) cases.push(read);
  }
  return { cases, warnings };
}
