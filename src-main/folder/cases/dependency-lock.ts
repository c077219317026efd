import { join } from 'node:path';
import { z } from 'zod';
import { compareText, decodeText, InputError } from '../../lib/index.ts';
import {
  architectureSchema,
  loadTree,
  parseArchitecture,
  text,
  type Architecture,
  type Blobs,
  type CaseSettings,
  type CaseVersion,
  type DependencyLock,
  type LockedPackage,
} from '../../model/index.ts';
import { identifier, readJsonFile, readJsonText } from '../files/json-file.ts';
import type { YamlFile } from '../yaml/yaml-file.ts';

const lockSchema = z.object({
  target_arch: architectureSchema.optional(),
  series: text
    .toLowerCase()
    .regex(/^[a-z0-9][a-z0-9.-]*$/, 'Give a name such as focal')
    .optional(),
  dependency_count: z.coerce.number().optional(),
  dependencies: z.array(
    z.object({
      package: identifier,
      version: identifier,
      arch: text.toLowerCase(),
      filename: text,
      sha256: text.toLowerCase(),
    }),
  ),
});

/** These values go into addresses and into names of files, so none may hold a slash. */
const FORMS: [keyof LockedPackage, RegExp, string][] = [
  ['package', /^[a-z0-9][a-z0-9+.-]+$/, 'a name such as libc6'],
  ['version', /^[a-z0-9][a-z0-9.+~:-]*$/i, 'a version such as 1:2.34-1'],
  ['arch', /^[a-z0-9-]+$/, 'an architecture such as amd64 or all'],
  ['filename', /^[a-z0-9][\w.+~:%-]*\.deb$/i, "a .deb file's name with no folder"],
  ['sha256', /^[0-9a-f]{64}$/, '64 hexadecimal digits'],
];

function checkLock(written: z.infer<typeof lockSchema>, file: string): DependencyLock {
  const refuse = (cause: string, cure: string): InputError => new InputError(cause, cure, { file });
  const { dependencies, dependency_count: count = dependencies.length, target_arch, series = null } = written;
  if (count !== dependencies.length)
    throw refuse(
      `The lock counts ${count} packages and lists ${dependencies.length}.`,
      'Correct the list or the count.',
    );
  const byName = new Map<string, LockedPackage>();
  for (const locked of dependencies) {
    for (const [key, form, wanted] of FORMS) {
      if (!form.test(locked[key]))
        throw refuse(`The ${key} of ${locked.package} is "${locked[key]}".`, `Give ${wanted}.`);
    }
    const name = `${locked.package} ${locked.arch}`;
    if ((byName.get(name) ?? locked).sha256 !== locked.sha256)
      throw refuse(`The lock has two different files for ${locked.package}.`, 'Keep one of them.');
    byName.set(name, locked);
  }
  const dpkg = dependencies.find((locked) => locked.package === 'dpkg');
  if (dpkg === undefined)
    throw refuse('The lock lacks dpkg.', 'List every package of the system: the image is made from nothing else.');
  const arch = parseArchitecture(dpkg.arch);
  if (arch === null) throw refuse(`The lock's dpkg is for ${dpkg.arch}.`, 'Use amd64, arm64 or riscv64.');
  if ((target_arch ?? arch) !== arch)
    throw refuse(`The lock's target_arch is ${target_arch}, but its dpkg is for ${arch}.`, 'Correct one of them.');
  const packages = [...byName].sort(([a], [b]) => compareText(a, b)).map(([, locked]) => locked);
  return { packages, arch, series };
}

export function readLock(file: string): DependencyLock {
  return checkLock(readJsonFile(file, lockSchema), file);
}

/** A case with a lock has the lock's architecture. */
export function lockedArchitecture(
  folder: string,
  path: string,
  { value, refuse }: YamlFile<CaseSettings>,
): Architecture {
  const { arch } = readLock(join(folder, path));
  if ((value.arch ?? arch) === arch) return arch;
  throw refuse(['arch'], `The case is for ${value.arch}, but its lock is for ${arch}.`, 'Correct one of them.');
}

/** Null for a case that has no lock. */
export function storedLock(
  blobs: Blobs,
  { settings, extras }: Pick<CaseVersion, 'settings' | 'extras'>,
): DependencyLock | null {
  if (settings.lock === undefined) return null;
  const file = loadTree(blobs, extras).find(({ path }) => path === settings.lock);
  if (file?.kind !== 'file') throw new Error(`The case was read without its lock, ${settings.lock}.`);
  return checkLock(readJsonText(decodeText(blobs.read(file.blob)), lockSchema, file.path), file.path);
}
