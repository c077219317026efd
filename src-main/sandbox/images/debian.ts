import { hashValue, OrganizerFault } from '../../lib/index.ts';
import {
  DEBIAN_ARCHITECTURE,
  namesInRelation,
  type Architecture,
  type Blobs,
  type ImageSource,
  type Tree,
} from '../../model/index.ts';

/** Raise it when the same list would give a different image. */
const RECIPE_VERSION = 1;
const COMPILER = /^(build-essential|(gcc|g\+\+|clang)(-\d+)?)$/;

export interface DebianRecipe {
  packages: string[];
  arch: Architecture;
  release: string;
  tag: string;
}

export function checkRelations(packages: readonly string[]): string[] {
  const wrong = packages.find((relation) => namesInRelation(relation) === null);
  if (wrong === undefined) return [...new Set(packages)].sort();
  throw new OrganizerFault(
    'image-unavailable',
    `"${wrong}" is not the name of a Debian package. Give a name such as libc6-dev, or a relation such as gawk | mawk (>= 1.3).`,
  );
}

/** A C compiler brings ccache along, for the compiler cache. */
export function debianRecipe(names: readonly string[], arch: Architecture, named?: string): DebianRecipe {
  const packages = checkRelations(
    names.some((name) => COMPILER.test(namesInRelation(name)?.[0] ?? '')) ? [...names, 'ccache'] : names,
  );
  // Debian 12 has no riscv64.
  const release = named ?? (arch === 'riscv64' ? 'trixie' : 'bookworm');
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

export function packagesDockerfile(base: string, { packages }: Pick<DebianRecipe, 'packages'>): string {
  const install = `DEBIAN_FRONTEND=noninteractive apt-get satisfy -y --no-install-recommends '${packages.join(', ')}'`;
  return `FROM ${base}\nRUN apt-get update && ${install} && rm -rf /var/lib/apt/lists/*\n`;
}

/** A build context that holds nothing but its Dockerfile. */
export function textDockerfile(text: string, blobs: Blobs): { dockerfile: string; context: Tree } {
  const file = { path: 'Dockerfile', executable: false, blob: blobs.put(text), bytes: text.length, timeRank: 0 };
  return { dockerfile: file.path, context: [{ kind: 'file', ...file }] };
}
