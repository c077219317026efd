import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { groupBy, messageOf } from '../../../lib/index.ts';
import { DEBIAN_ARCHITECTURE, type DependencyLock, type LockedPackage } from '../../../model/index.ts';
import { plainName, searchSuite } from './apt-index.ts';
import { isAddress } from './archive-settings.ts';
import { ArchiveTrouble, downloadText } from './download.ts';
import type { FileCache } from './file-cache.ts';

/** The paths or addresses at which an archive may have a package. */
export type Locate = (locked: LockedPackage) => Promise<string[]> | string[];

export interface Search {
  /** Only the packages that are still missing. */
  lock: DependencyLock;
  cache: FileCache;
  signal: AbortSignal;
}

const POCKETS = ['', '-updates', '-security', '-proposed'];
const binfilesSchema = z.object({ result: z.array(z.object({ architecture: z.string(), hash: z.hex() })) });

function byName(found: [name: string, place: string][]): Locate {
  const groups = groupBy(found, ([name]) => name);
  return ({ filename }) => [...new Set(groups.get(plainName(filename))?.map(([, place]) => place))];
}

async function inFolder(folder: string): Promise<Locate> {
  const paths = await readdir(folder, { recursive: true }).catch((error: unknown) => {
    throw new ArchiveTrouble(messageOf(error));
  });
  return byName(paths.map((path) => [plainName(basename(path)), join(folder, path)]));
}

async function inAptArchive(root: string, named: string[], { lock, cache, signal }: Search): Promise<Locate> {
  const { series, packages } = lock;
  const suites = named.length > 0 || series === null ? named : POCKETS.map((pocket) => series + pocket);
  if (suites.length === 0) throw new ArchiveTrouble('the lock names no series to look in');
  const names = new Set(packages.map(({ filename }) => plainName(filename)));
  const found: [string, string][] = [];
  for (const suite of suites)
    found.push(...(await searchSuite({ root, suite, arch: DEBIAN_ARCHITECTURE[lock.arch], cache, signal }, names)));
  return byName(found);
}

/** Debian's snapshot service gives the SHA-1 of a version's files, and serves each file under that hash. */
function inDebianSnapshots(api: string, signal: AbortSignal): Locate {
  return async (locked) => {
    const path = [locked.package, locked.version].map(encodeURIComponent).join('/');
    const answer = await downloadText(`${api}/binary/${path}/binfiles`, signal);
    try {
      const files = answer === null ? [] : binfilesSchema.parse(JSON.parse(answer)).result;
      const matching = files.filter(({ architecture }) => architecture === locked.arch);
      return matching.map(({ hash }) => api.replace(/mr$/, `file/${hash}`));
    } catch {
      throw new ArchiveTrouble('its answer is not that of a snapshot service');
    }
  };
}

/** Opens one line of the user's list of archives. */
export async function openArchive(archive: string, search: Search): Promise<Locate> {
  if (!isAddress(archive)) return inFolder(archive);
  const [address = '', ...suites] = archive.split(/\s+/);
  const root = address.replace(/\/+$/, '');
  if (root.includes('{filename}'))
    return ({ filename }) => [root.replace('{filename}', encodeURIComponent(plainName(filename)))];
  return root.endsWith('/mr') ? inDebianSnapshots(root, search.signal) : inAptArchive(root, suites, search);
}
