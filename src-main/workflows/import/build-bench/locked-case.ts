import { z } from 'zod';
import { readJsonFile, readLock } from '../../../folder/index.ts';
import { InputError, plural } from '../../../lib/index.ts';
import { fileOf, type Architecture, type Blobs, type Tree, type TreeFile } from '../../../model/index.ts';
import { underFolder } from '../../../sandbox/index.ts';

export const LOCK_FILE = 'dependency-lock.json';

const namesSchema = z.object({ dependencies: z.array(z.object({ package: z.unknown().optional() })).default([]) });

/** A lock without dpkg lists only what goes on top of a base image. */
export function locksWholeSystem(file: string): boolean {
  return readJsonFile(file, namesSchema).dependencies.some((locked) => locked.package === 'dpkg');
}

/** The lock, with the series in which to look for its packages, and those of the packages that came with the case. */
export function lockedFiles(
  file: string,
  { series, arch, frozen }: { series: string | undefined; arch: Architecture; frozen: TreeFile[] },
  blobs: Blobs,
): { files: Tree; notes: string[] } {
  const lock = readLock(file);
  if (lock.arch !== arch)
    throw new InputError(
      `Its lock is for ${lock.arch}, not ${arch}.`,
      'Import it for that architecture, or give an image.',
      { file },
    );
  const written = { target_arch: arch, series: lock.series ?? series?.toLowerCase(), dependencies: lock.packages };
  const hashes = new Set(lock.packages.map(({ sha256 }) => sha256));
  const own = frozen.filter(({ blob }) => hashes.has(blob));
  const lacking = lock.packages.filter(({ sha256 }) => !own.some(({ blob }) => blob === sha256)).length;
  return {
    files: [fileOf(blobs, LOCK_FILE, `${JSON.stringify(written, null, 2)}\n`), ...underFolder('dependencies', own)],
    notes: lacking === 0 ? [] : [`Its image needs ${plural(lacking, 'locked package')} from an archive.`],
  };
}
