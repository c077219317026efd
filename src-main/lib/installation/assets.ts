import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function findPackageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json')) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

/** The checkout, the installed package or the desktop package's archive. */
export const PACKAGE_ROOT = findPackageRoot();

/** Something that the build put in dist/, such as `renderer` or `demo.tar.gz`. */
export function assetPath(name: string): string {
  return join(PACKAGE_ROOT, 'dist', name);
}

/** The built form of `NAME.worker.ts`. */
export function workerPath(name: string): string {
  return assetPath(join('main', `${name}.worker.js`));
}
