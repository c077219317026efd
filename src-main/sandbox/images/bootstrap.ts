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

const MERGE_USR = 'for d in bin sbin lib; do mkdir -p "$1/usr/$d" && ln -s "usr/$d" "$1/$d"; done';

// Most of an emulated installation goes into decompressing. So this machine's own dpkg-deb unpacks the packages and
// records them as unpacked, and only their configuration, by the image's dpkg and the packages' scripts, is emulated.
const CONFIGURE_EXTRACTED = String.raw`
set -eu
root=$1 database=$1/var/lib/dpkg
mkdir -p "$database/info" "$database/updates" "$database/alternatives"
echo 1 >"$database/info/format"
for deb in "$root"/var/cache/apt/archives/*.deb; do
  control=$root/tmp/control
  dpkg-deb --control "$deb" "$control"
  name=$(sed -n 's/^Package: //p' "$control/control")
  if grep -q '^Multi-Arch: same' "$control/control"; then name=$name:$(sed -n 's/^Architecture: //p' "$control/control"); fi
  { grep . "$control/control"; printf 'Status: install ok unpacked\n\n'; } >>"$database/status"
  rm "$control/control"
  for file in "$control"/*; do [ ! -e "$file" ] || mv "$file" "$database/info/$name.$(basename "$file")"; done
  dpkg-deb --fsys-tarfile "$deb" | tar -t --quoting-style=literal | sed 's,^\./$,/.,; s,^\./,/,; s,/$,,' >"$database/info/$name.list"
  rm -r "$control" "$deb"
done
for file in passwd group; do cp "$root/usr/share/base-passwd/$file.master" "$root/etc/$file"; done
[ -e "$root/usr/bin/awk" ] || ln -s mawk "$root/usr/bin/awk"
printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
chmod +x "$root/usr/sbin/policy-rc.d"
echo 'I: configuring packages under emulation...' >&2
inside() { env -u TMPDIR PATH=/usr/sbin:/usr/bin:/sbin:/bin chroot "$root" "$@"; }
inside dpkg --force-depends --force-unsafe-io --configure base-passwd base-files
inside dpkg --force-unsafe-io --configure --pending
inside ldconfig
`;

async function variantOptions(recipe: DebianRecipe, emulated: boolean, folder: string): Promise<string[]> {
  const merged = recipe.release === 'bookworm' ? ['usr-is-merged'] : [];
  if (!emulated) return ['--variant=essential', ...recipe.packages.map((name) => `--include=${name}`)];
  await writeFile(join(folder, 'configure.sh'), CONFIGURE_EXTRACTED);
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
