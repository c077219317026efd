import { hashValue, OrganizerFault } from '../../lib/index.ts';
import { DEBIAN_ARCHITECTURE, type Architecture, type ImageSource } from '../../model/index.ts';

/** Raise it when the same list would give a different image. */
const RECIPE_VERSION = 1;
// Debian's rule for names, less a final minus, which apt reads as "remove".
const PACKAGE_NAME = /^[a-z0-9][a-z0-9+.-]*[a-z0-9+]$/;
const COMPILER = /^(build-essential|(gcc|g\+\+|clang)(-\d+)?)$/;

export interface DebianRecipe {
  packages: string[];
  arch: Architecture;
  release: 'bookworm' | 'trixie';
  tag: string;
}

export function checkPackageNames(packages: readonly string[]): string[] {
  const wrong = packages.find((name) => !PACKAGE_NAME.test(name));
  if (wrong === undefined) return [...new Set(packages)].sort();
  throw new OrganizerFault(
    'image-unavailable',
    `"${wrong}" is not the name of a Debian package. Give names alone, such as libc6-dev; to pin versions, use a Dockerfile.`,
  );
}

/** A C compiler brings ccache along, for the compiler cache. */
export function debianRecipe(names: readonly string[], arch: Architecture): DebianRecipe {
  const packages = checkPackageNames(names.some((name) => COMPILER.test(name)) ? [...names, 'ccache'] : names);
  // Debian 12 has no riscv64.
  const release = arch === 'riscv64' ? 'trixie' : 'bookworm';
  const digest = hashValue([RECIPE_VERSION, packages]).slice(0, 16);
  return { packages, arch, release, tag: `patchcourt/packages:${release}-${DEBIAN_ARCHITECTURE[arch]}-${digest}` };
}

export function baseImage({ release }: DebianRecipe): string {
  return `debian:${release}-slim`;
}

/** What a cluster's network probe runs in. Debian's essential packages include Perl. */
export function probeImageSource(name: string | null): ImageSource {
  return { kind: 'image', name: name ?? 'debian:bookworm-slim' };
}

export function packagesDockerfile(base: string, { packages }: DebianRecipe): string {
  const install = `DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ${packages.join(' ')}`;
  return `FROM ${base}\nRUN apt-get update && ${install} && rm -rf /var/lib/apt/lists/*\n`;
}
