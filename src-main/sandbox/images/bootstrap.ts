import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { OrganizerFault } from '../../lib/index.ts';
import { DEBIAN_ARCHITECTURE } from '../../model/index.ts';
import type { ImageRequest } from '../sandbox.ts';
import type { DebianRecipe } from './debian.ts';
import { noEmulator } from './emulation.ts';
import configureExtracted from './configure-extracted.sh?raw';

const MERGE_USR = 'for d in bin sbin lib; do mkdir -p "$1/usr/$d" && ln -s "usr/$d" "$1/$d"; done';

async function variantOptions(recipe: DebianRecipe, emulated: boolean, folder: string): Promise<string[]> {
  const merged = recipe.release === 'bookworm' ? ['usr-is-merged'] : [];
  if (!emulated) return ['--variant=essential', ...recipe.packages.map((name) => `--include=${name}`)];
  await writeFile(join(folder, 'configure.sh'), configureExtracted);
  return [
    '--variant=extract',
    ...['?essential', 'mawk', ...merged, ...recipe.packages].map((name) => `--include=${name}`),
    ...(merged.length > 0 ? [`--setup-hook=${MERGE_USR}`] : []),
    '--extract-hook=sh "$PATCHCOURT_HOOK" "$1"',
  ];
}

/** Makes a root file system from Debian's archive with mmdebstrap, and returns the path of its tar file. */
export async function bootstrapDebian(
  recipe: DebianRecipe,
  emulated: boolean,
  folder: string,
  { onProgress, signal }: Pick<ImageRequest, 'onProgress' | 'signal'>,
): Promise<string> {
  const layer = join(folder, 'layer.tar');
  const options = [...(await variantOptions(recipe, emulated, folder)), `--arch=${DEBIAN_ARCHITECTURE[recipe.arch]}`];
  signal.throwIfAborted();
  const child = spawn('mmdebstrap', [...options, '--verbose', recipe.release, layer], {
    env: { ...process.env, PATCHCOURT_HOOK: join(folder, 'configure.sh') },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
  });
  // It unmounts and cleans up when its whole group is interrupted, as from a terminal.
  const interrupt = (): void => void (child.pid !== undefined && process.kill(-child.pid, 'SIGINT'));
  signal.addEventListener('abort', interrupt);
  const errors: string[] = [];
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on('line', (line) => {
      if (/^(E: |dpkg: error|chroot: )/.test(line)) errors.push(line.replace(/^E: /, ''));
      if (/^(I: (?!running )|Get:|Setting up )/.test(line)) onProgress(line.replace(/^I: /, ''));
    });
  }
  await once(child, 'close').finally(() => signal.removeEventListener('abort', interrupt));
  signal.throwIfAborted();
  if (child.exitCode === 0) return layer;
  if (emulated && errors.some((line) => line.startsWith('chroot: '))) throw noEmulator(recipe.arch);
  throw new OrganizerFault(
    'image-unavailable',
    `mmdebstrap could not make an image of ${recipe.packages.join(', ')} for ${recipe.arch}: ${errors[0] ?? 'it gave no cause'}. ` +
      `Check the names against Debian ${recipe.release}, and that this machine reaches Debian's archive.`,
  );
}
