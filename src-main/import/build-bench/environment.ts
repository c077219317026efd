import { posix } from 'node:path';
import { z } from 'zod';
import { isLitter } from '../../competition/names.ts';
import { readTree } from '../../competition/read-tree.ts';
import type { Blobs } from '../../model/blobs.ts';
import { InputError } from '../../model/errors.ts';
import { text } from '../../model/settings/fields.ts';
import type { Tree, TreeFile } from '../../model/tree.ts';
import { underFolder } from '../../sandbox/archive.ts';
import { readJsonFile } from '../json-file.ts';
import { fileOf, type ImportJob, type WrittenCase } from '../plan.ts';
import { findInside } from '../source-files.ts';
import type { Manifest } from './manifest.ts';

export interface Environment {
  settings: WrittenCase;
  /** A Dockerfile and what it copies. */
  files: Tree;
  notes: string[];
}

const lockSchema = z.object({ dependencies: z.array(z.object({ filename: text, sha256: text })).default([]) });

const APT = 'DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends';
const INSTALL_FROZEN = {
  deb: `${APT} --allow-downgrades /tmp/dependencies/*.deb`,
  rpm: 'rpm --upgrade --replacepkgs --oldpackage --nosignature /tmp/dependencies/*.rpm',
};

async function readFrozen(folder: string, { build }: Manifest, type: 'deb' | 'rpm', blobs: Blobs): Promise<TreeFile[]> {
  const frozen = new Map<string, TreeFile>();
  for (const found of build.dependency_dirs.map((name) => findInside(folder, name))) {
    for (const entry of found === null ? [] : await readTree(found, blobs, { skip: isLitter })) {
      const path = posix.basename(entry.path);
      if (entry.kind === 'file' && path.endsWith(`.${type}`)) frozen.set(path, { ...entry, path, timeRank: 0 });
    }
  }
  const lock = frozen.size > 0 && build.dependency_lock ? findInside(folder, build.dependency_lock) : null;
  if (lock === null) return [...frozen.values()];
  // The folders may be shared among cases, so the lock also says which packages are this case's.
  const locked = readJsonFile(lock, lockSchema).dependencies.map(({ filename, sha256 }) => {
    const file = frozen.get(posix.basename(filename));
    if (file?.blob === sha256.toLowerCase()) return file;
    const cause = `The frozen dependency ${filename} ${file === undefined ? 'is missing' : 'fails its checksum'}.`;
    throw new InputError(cause, "Fetch the case's archive again.", { file: lock });
  });
  return locked.length > 0 ? [...new Set(locked)] : [...frozen.values()];
}

/** The image of the case's own distribution. Null if it names none, or the one that `packages` gives. */
function baseImageOf({ platform: { distribution, series } }: Manifest): string | null {
  if (distribution === undefined) return null;
  const image = `${distribution}:${series ?? 'latest'}`.toLowerCase();
  if (/^debian:(bookworm|12|latest)$/.test(image)) return null;
  if (/^[a-z0-9][\w./-]*:[\w.-]+$/.test(image)) return image;
  throw new InputError(
    `"${image}" is not the name of an image.`,
    'Correct the platform in case.json, or give an image.',
  );
}

/** Where a case's image comes from: the organizer, its frozen packages, its distribution's archive, or Debian's. */
export async function environmentOf(
  folder: string,
  manifest: Manifest,
  { type, packages }: { type: 'deb' | 'rpm'; packages: string[] },
  { image, blobs }: ImportJob,
): Promise<Environment> {
  if (image !== undefined) return { settings: { image }, files: [], notes: [] };
  const frozen = await readFrozen(folder, manifest, type, blobs);
  const base = baseImageOf(manifest) ?? (frozen.length > 0 && type === 'deb' ? 'debian:bookworm' : null);
  const notes =
    frozen.length === 0 && manifest.build.dependency_dirs.length > 0 ? ['Its frozen dependencies are not here.'] : [];
  if (base === null || (type === 'rpm' && frozen.length === 0)) {
    const needed = `It is built with Debian's rpm, and its BuildRequires are not installed. Give an image of ${base ?? 'its distribution'} that has them.`;
    return { settings: { packages }, files: [], notes: type === 'rpm' ? [...notes, needed] : notes };
  }
  const steps =
    frozen.length > 0
      ? `COPY dependencies /tmp/dependencies\nRUN ${INSTALL_FROZEN[type]} && rm -r /tmp/dependencies`
      : `RUN apt-get update && ${APT} ${packages.join(' ')}`;
  const needs = `It needs the image ${base}${frozen.length > 0 ? '' : " and that distribution's archive"}.`;
  return {
    settings: { dockerfile: 'Dockerfile' },
    files: [fileOf(blobs, 'Dockerfile', `FROM ${base}\n${steps}\n`), ...underFolder('dependencies', frozen)],
    notes: [
      ...notes,
      `${needs} If that is out of reach, load it into Docker, or give an image that has the build dependencies.`,
    ],
  };
}
