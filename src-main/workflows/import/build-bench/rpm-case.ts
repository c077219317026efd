import { join, posix } from 'node:path';
import { isLitter, readTree } from '../../../folder/index.ts';
import { shellWord } from '../../../lib/index.ts';
import type { Blobs, Tree } from '../../../model/index.ts';
import { shellScript, underFolder } from '../../../sandbox/index.ts';
import { requireInside } from '../source-files.ts';
import { readTarball, TARBALL } from '../tarball.ts';
import repack from './repack.sh?raw';

export const RPM_PACKAGES = ['rpm', 'build-essential', 'bzip2', 'xz-utils', 'zstd'];

const REPACK = `# Each tarball is unpacked beside itself. Pack it again if a patch changed it there.\n${shellScript(repack)}`;

/** The recipe's folder, with each tarball unpacked beside itself. */
export async function readRpmSource(folder: string, recipe: string, blobs: Blobs): Promise<Tree> {
  const place = requireInside(folder, posix.dirname(recipe));
  const files = (await readTree(place, blobs, { skip: isLitter })).map((entry) => ({ ...entry, timeRank: 0 }));
  const unpacked: Tree[] = [];
  for (const { kind, path } of files) {
    if (kind !== 'file' || !TARBALL.test(path) || path.includes('/')) continue;
    unpacked.push(underFolder(`${path}.unpacked`, await readTarball(join(place, path), blobs)));
  }
  return [...files, ...unpacked.flat()];
}

const CHOOSE_CHECK = `# Debian's rpm knows of no installed package, so there it cannot check the BuildRequires.
nodeps=; rpm --query rpm >/dev/null 2>&1 || nodeps=--nodeps
`;

export function rpmBuild(recipe: string): string {
  const macros =
    '--define "_topdir $(dirname "$PWD")/rpmbuild" --define "_tmppath %{_topdir}/tmp" --define "_sourcedir $input"';
  const rpmbuild = `rpmbuild -bb $nodeps ${macros} ${shellWord(`./${recipe}`)}`;
  return `input=$PWD/${shellWord(posix.dirname(recipe))}\n${REPACK}${CHOOSE_CHECK}${rpmbuild}\n`;
}
