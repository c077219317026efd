import { messageOf, OrganizerFault } from '../../../lib/index.ts';
import { readControl, type Fields } from './deb-file.ts';
import type { FetchedPackage } from './fetch-locked.ts';

export interface ReadPackage extends FetchedPackage {
  control: Fields;
}

/** What the script that installs the others needs, whether or not its package says that it is essential. */
const NEEDED = ['base-files', 'base-passwd', 'coreutils', 'dash', 'diffutils', 'dpkg', 'libc-bin', 'tar'];

export function unusable({ package: name, version }: FetchedPackage, cause: string): OrganizerFault {
  return new OrganizerFault(
    'image-unavailable',
    `${name} ${version} of the lock cannot be used: ${cause}. Correct the lock.`,
  );
}

export async function readPackage(fetched: FetchedPackage, signal: AbortSignal): Promise<ReadPackage> {
  const control = await readControl(fetched.file, signal).catch((error: unknown) => {
    signal.throwIfAborted();
    throw unusable(fetched, messageOf(error));
  });
  const [name, arch] = [control.get('package'), control.get('architecture')];
  if (name === fetched.package && arch === fetched.arch) return { ...fetched, control };
  throw unusable(fetched, `its file holds ${name ?? 'no package'} for ${arch ?? 'no architecture'}`);
}

/** The names in a field such as Depends: for each relation, its alternatives. */
function relationsIn({ control }: ReadPackage, field: string): string[][] {
  const relations = control.get(field)?.split(',') ?? [];
  return relations.map((relation) => relation.split('|').flatMap((term) => /[a-z0-9+.-]+/.exec(term)?.[0] ?? []));
}

/** The packages that must be in place before dpkg can run a maintainer script: the essential ones, and all that they need. */
export function essentialAmong(packages: readonly ReadPackage[]): ReadPackage[] {
  const providers = new Map([
    ...packages.flatMap((each) =>
      relationsIn(each, 'provides')
        .flat()
        .map((name) => [name, each] as const),
    ),
    ...packages.map((each) => [each.package, each] as const),
  ]);
  const lacking = NEEDED.filter((name) => !providers.has(name));
  if (lacking.length > 0) {
    const cure = 'List every package of the system: the image is made from nothing else.';
    throw new OrganizerFault('image-unavailable', `The lock lacks ${lacking.join(', ')}. ${cure}`);
  }
  const chosen = new Set([
    ...[...NEEDED, 'mawk', 'usr-is-merged'].flatMap((name) => providers.get(name) ?? []),
    ...packages.filter(({ control }) => control.get('essential') === 'yes'),
  ]);
  // The loop also visits the packages that it adds.
  for (const each of chosen) {
    for (const names of [...relationsIn(each, 'pre-depends'), ...relationsIn(each, 'depends')]) {
      const [first, ...others] = names.flatMap((name) => providers.get(name) ?? []);
      if (first !== undefined && !others.some((other) => chosen.has(other))) chosen.add(first);
    }
  }
  return packages.filter((each) => chosen.has(each));
}
