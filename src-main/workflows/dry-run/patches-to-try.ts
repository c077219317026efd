import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { compareNatural, InputError } from '../../lib/index.ts';
import type { Blobs, Submission, OfferedPatch } from '../../model/index.ts';

/** The diffs at a path, each with the case that its folder names, if it lies in one. */
function findDiffs(path: string): { file: string; case: string | null }[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats === undefined) throw new InputError('There is no such file.', 'Give the path of a diff.', { file: path });
  if (!stats.isDirectory()) return [{ file: path, case: null }];
  return readdirSync(path, { recursive: true, encoding: 'utf8' })
    .filter((name) => /^[^.].*\.(diff|patch)$/i.test(basename(name)))
    .map((name) => ({ file: join(path, name), case: dirname(name) === '.' ? null : basename(dirname(name)) }));
}

/** Diffs for a dry run: files for the one case that is named, or folders laid out as an entry's patches are. */
export async function readPatchesToTry(
  blobs: Blobs,
  paths: readonly string[],
  cases: readonly string[],
): Promise<Submission> {
  const byCase = new Map<string, OfferedPatch[]>();
  for (const { file, case: named } of paths.flatMap(findDiffs)) {
    const id = named ?? (cases.length === 1 ? cases[0] : undefined);
    if (id === undefined) {
      throw new InputError(
        'It is not clear which case this diff is for.',
        'Give one --case, or a folder of CASE/*.diff.',
        { file },
      );
    }
    const earlier = byCase.get(id) ?? [];
    const name = earlier.some((patch) => patch.name === basename(file)) ? file : basename(file);
    byCase.set(id, [...earlier, { name, blob: (await blobs.putFile(file)).blob }]);
  }
  return {
    kind: 'patches',
    cases: [...byCase].map(([id, patches]) => ({
      case: id,
      patches: patches.sort((a, b) => compareNatural(a.name, b.name)),
      problem: null,
    })),
  };
}
