import { decodeText, InputError } from '../../../lib/index.ts';
import { DEBIAN_ARCHITECTURE, openSource, type Architecture, type Blobs, type Tree } from '../../../model/index.ts';
import { binariesOf, dependenciesOf, parseControl } from './control.ts';
import type { Dsc } from './dsc.ts';
import { applySeries, FOLLOW_SERIES, IMPORTED_PATCHES, takeOutPatch } from './series.ts';
import { changesOf, unpackSource } from './unpack.ts';

/** A source package made ready to be a case. */
export interface PackageCase {
  source: Tree;
  reference: Buffer | null;
  /** Its build dependencies. */
  packages: string[];
  /** The dependencies of the same build on another architecture. */
  packagesOn: (other: Architecture) => string[];
  build: string;
  artifacts: string[];
  forbidden: string[];
  notes: string[];
}

/** Real packages need more than the defaults give. With more disk than memory, they build on disk. */
export const PACKAGE_LIMITS = { memory_mb: 4096, disk_mb: 10_240 };

function recipeOf(
  source: Tree,
  { file }: Dsc,
  arch: Architecture,
  blobs: Blobs,
): Omit<PackageCase, 'source' | 'reference' | 'forbidden'> {
  const text = openSource(blobs, source).read('debian/control')?.content;
  if (text === undefined) throw new InputError('The package has no debian/control.', 'Fetch it again.', { file });
  const control = parseControl(decodeText(text).replaceAll('\r\n', '\n'));
  const { own, all } = binariesOf(control, arch);
  const target = DEBIAN_ARCHITECTURE[arch];
  const excludesTarget = own.length === 0 && control.slice(1).some((binary) => binary.get('architecture') !== 'all');
  // As on Launchpad, the packages for all architectures are built on amd64 alone.
  const withIndependent = arch === 'x86_64' || (own.length === 0 && !excludesTarget);
  const fields = ['build-depends', 'build-depends-arch', ...(withIndependent ? ['build-depends-indep'] : [])];
  const packagesOn = (machine: Architecture): string[] => {
    const dependencies = fields.flatMap((field) => dependenciesOf(control[0]?.get(field) ?? '', machine));
    return [...new Set(['build-essential', 'fakeroot', ...dependencies])];
  };
  return {
    packages: packagesOn(arch),
    packagesOn,
    // Launchpad sets LC_ALL as well as LANG.
    build: `LC_ALL=C.UTF-8 dpkg-buildpackage --build=${withIndependent ? 'binary' : 'any'} --no-sign`,
    // Every package is named, so that a patch which drops a package, or drops the architecture, earns nothing.
    artifacts: [
      ...(excludesTarget ? ['*'] : own).map((name) => `../${name}_*_${target}.deb`),
      ...(withIndependent ? all : []).map((name) => `../${name}_*_all.deb`),
    ],
    notes: excludesTarget ? [`Its debian/control has no package for ${target}, so a repair must add one.`] : [],
  };
}

export async function packageCase(
  dsc: Dsc,
  arch: Architecture,
  withoutPatch: string | undefined,
  blobs: Blobs,
): Promise<PackageCase> {
  const unpacked = await unpackSource(dsc, blobs);
  if (dsc.format !== '3.0 (quilt)') {
    if (withoutPatch !== undefined) {
      throw new InputError(
        `A package of format ${dsc.format} has no patch series.`,
        'Take one of format 3.0 (quilt).',
        { file: dsc.file },
      );
    }
    return { source: unpacked, reference: null, forbidden: [], ...recipeOf(unpacked, dsc, arch, blobs) };
  }
  const taken = withoutPatch === undefined ? null : takeOutPatch(unpacked, withoutPatch, blobs);
  const cure = taken === null ? 'Mend the package.' : `Later patches depend on ${taken.name}; take out another.`;
  const source = applySeries(taken?.tree ?? unpacked, blobs, cure);
  if (taken !== null) changesOf(taken.name, taken.patch, source, blobs, cure);
  const recipe = recipeOf(source, dsc, arch, blobs);
  const build = `${FOLLOW_SERIES}${recipe.build} --source-option=--no-preparation\n`;
  return { ...recipe, source, build, reference: taken?.patch ?? null, forbidden: [`${IMPORTED_PATCHES}/**`] };
}
