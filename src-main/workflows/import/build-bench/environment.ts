import { posix } from 'node:path';
import { z } from 'zod';
import { isLitter, readJsonFile, readTree } from '../../../folder/index.ts';
import { InputError, listSome } from '../../../lib/index.ts';
import { fileOf, text, type Architecture, type Blobs, type Tree, type TreeFile } from '../../../model/index.ts';
import { debianRecipe, underFolder } from '../../../sandbox/index.ts';
import type { ImportJob, WrittenCase } from '../plan.ts';
import { findInside } from '../source-files.ts';
import { debianNamesOf } from './debian-names.ts';
import { LOCK_FILE, lockedFiles, locksWholeSystem } from './locked-case.ts';
import type { BuildBenchManifest } from './manifest.ts';
import { RPM_PACKAGES } from './rpm-case.ts';
import { installBuildRequires, rpmDistributionOf, type RpmDistribution } from './rpm-distributions.ts';
import { aptUpdateOf } from './ubuntu-archive.ts';

export interface Environment {
  settings: WrittenCase;
  /** A Dockerfile and what it copies, or a lock and its packages. */
  files: Tree;
  notes: string[];
}

/** What a recipe's build needs: Debian's packages, or a spec's BuildRequires. */
type Needs =
  { type: 'deb'; packages: string[]; arch: Architecture } | { type: 'rpm'; recipe: string; required: string[] };

const MOST_NAMED = 50;
/** What frozen Debian packages go on top of, where the case names no other release. */
const FROZEN_RELEASE = 'bookworm';

const lockSchema = z.object({ dependencies: z.array(z.object({ filename: text, sha256: text })).default([]) });

const APT = 'DEBIAN_FRONTEND=noninteractive apt-get -y --no-install-recommends';
const INSTALL_FROZEN = {
  deb: `${APT} install --allow-downgrades /tmp/dependencies/*.deb`,
  // The base image's other packages may ask for its own versions. rpmbuild still checks what the spec needs.
  rpm: 'rpm --upgrade --force --nodeps --nosignature /tmp/dependencies/*.rpm',
};

/** The apt of Ubuntu 18.04 has no `satisfy`, but it resolves the build dependencies of a .dsc. */
function satisfy(relations: readonly string[]): string {
  const dsc = '/tmp/needs.dsc';
  return `printf 'Source: needs\\nBuild-Depends: %s\\n' '${relations.join(', ')}' >${dsc} && ${APT} build-dep ${dsc} && rm ${dsc}`;
}

/** The packages in the case's dependency folders, by name. */
async function readShipped(
  folder: string,
  { build }: BuildBenchManifest,
  type: 'deb' | 'rpm',
  blobs: Blobs,
): Promise<Map<string, TreeFile>> {
  const frozen = new Map<string, TreeFile>();
  for (const found of build.dependency_dirs.map((name) => findInside(folder, name))) {
    for (const entry of found === null ? [] : await readTree(found, blobs, { skip: isLitter })) {
      const path = posix.basename(entry.path);
      if (entry.kind === 'file' && path.endsWith(`.${type}`)) frozen.set(path, { ...entry, path, timeRank: 0 });
    }
  }
  return frozen;
}

function frozenAmong(frozen: Map<string, TreeFile>, lock: string | null): TreeFile[] {
  if (lock === null || frozen.size === 0) return [...frozen.values()];
  // The folders may be shared among cases, so the lock also says which packages are this case's.
  const locked = readJsonFile(lock, lockSchema).dependencies.map(({ filename, sha256 }) => {
    const file = frozen.get(posix.basename(filename));
    if (file?.blob === sha256.toLowerCase()) return file;
    const cause = `The frozen dependency ${filename} ${file === undefined ? 'is missing' : 'fails its checksum'}.`;
    throw new InputError(cause, "Fetch the case's archive again.", { file: lock });
  });
  return locked.length > 0 ? [...new Set(locked)] : [...frozen.values()];
}

function rpmDistributionIn({
  platform: { distribution = '', series = 'latest' },
}: BuildBenchManifest): RpmDistribution | null {
  return rpmDistributionOf(distribution.toLowerCase(), series.toLowerCase());
}

/** The image of the case's own distribution. Null if it names none, or the one that `packages` gives. */
function baseImageOf(manifest: BuildBenchManifest): string | null {
  const { distribution, series } = manifest.platform;
  if (distribution === undefined) return null;
  const image = rpmDistributionIn(manifest)?.image ?? `${distribution}:${series ?? 'latest'}`.toLowerCase();
  if (/^debian:(bookworm|12|latest)$/.test(image)) return null;
  if (/^[a-z0-9][\w./-]*:[\w.-]+$/.test(image)) return image;
  throw new InputError(
    `"${image}" is not the name of an image.`,
    'Correct the platform in case.json, or give an image.',
  );
}

/** For a Debian package that is built on a release of Patchcourt's choice. */
function releaseNotes({ platform: { distribution, series } }: BuildBenchManifest, release: string): string[] {
  if (distribution !== undefined && series !== undefined) return [];
  const lacking = distribution === undefined ? 'distribution' : 'series';
  return [
    `It names no ${lacking}, so it is built on Debian ${release}. For another, set the platform in case.json, or give an image.`,
  ];
}

function fromDockerfile(base: string, steps: string, frozen: TreeFile[], blobs: Blobs): Environment {
  const needs = `It needs the image ${base}${frozen.length > 0 ? '' : " and that distribution's archive"}.`;
  return {
    settings: { dockerfile: 'Dockerfile' },
    files: [fileOf(blobs, 'Dockerfile', `FROM ${base}\n${steps}\n`), ...underFolder('dependencies', frozen)],
    notes: [`${needs} If that is out of reach, load it into Docker, or give an image that has the build dependencies.`],
  };
}

function fromArchive(base: string | null, manifest: BuildBenchManifest, needs: Needs, blobs: Blobs): Environment {
  if (needs.type === 'deb') {
    if (base === null) {
      const notes = releaseNotes(manifest, debianRecipe([], needs.arch).release);
      return { settings: { packages: needs.packages }, files: [], notes };
    }
    const update = aptUpdateOf(base, blobs);
    const environment = fromDockerfile(base, `${update.steps} && ${satisfy(needs.packages)}`, [], blobs);
    return { ...environment, files: [...environment.files, ...update.files] };
  }
  const { packages, unknown } = debianNamesOf(needs.required);
  const distribution = rpmDistributionIn(manifest);
  // A spec that needs only the compilers is built with no registry in reach.
  if (distribution !== null && packages.length + unknown.length > 0)
    return fromDockerfile(distribution.image, installBuildRequires(distribution, needs.recipe), [], blobs);
  const notes = [`It is built with Debian's rpm. To be true to it, give an image of ${base ?? 'its distribution'}.`];
  if (packages.length > 0) notes.push(`Debian's ${packages.join(', ')} stand in for its BuildRequires.`);
  if (unknown.length > 0) {
    notes.push(
      `These BuildRequires are not installed: ${listSome(unknown, MOST_NAMED)}. ` +
        "Add Debian's names for them to `packages` in case.yaml.",
    );
  }
  return { settings: { packages: [...RPM_PACKAGES, ...packages] }, files: [], notes };
}

/** Where a case's image comes from: the organizer, its lock, its frozen packages, its distribution's archive, or Debian's. */
export async function environmentOf(
  folder: string,
  manifest: BuildBenchManifest,
  needs: Needs,
  { image, blobs }: ImportJob,
): Promise<Environment> {
  if (image !== undefined) return { settings: { image }, files: [], notes: [] };
  const shipped = await readShipped(folder, manifest, needs.type, blobs);
  const lock = manifest.build.dependency_lock ? findInside(folder, manifest.build.dependency_lock) : null;
  if (needs.type === 'deb' && lock !== null && locksWholeSystem(lock)) {
    const known = { series: manifest.platform.series, arch: needs.arch, frozen: [...shipped.values()] };
    return { settings: { lock: LOCK_FILE }, ...lockedFiles(lock, known, blobs) };
  }
  const frozen = frozenAmong(shipped, lock);
  const own = baseImageOf(manifest);
  const base = own ?? (frozen.length > 0 && needs.type === 'deb' ? `debian:${FROZEN_RELEASE}` : null);
  if (base !== null && frozen.length > 0) {
    const steps = `COPY dependencies /tmp/dependencies\nRUN ${INSTALL_FROZEN[needs.type]} && rm -r /tmp/dependencies`;
    const environment = fromDockerfile(base, steps, frozen, blobs);
    if (own === null) environment.notes.unshift(...releaseNotes(manifest, FROZEN_RELEASE));
    return environment;
  }
  const environment = fromArchive(base, manifest, needs, blobs);
  if (frozen.length > 0)
    environment.notes.unshift('Its frozen dependencies are not used: it names no RPM distribution.');
  else if (manifest.build.dependency_dirs.length > 0)
    environment.notes.unshift('Its frozen dependencies are not here.');
  return environment;
}
