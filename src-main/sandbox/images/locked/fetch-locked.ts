import { createReadStream } from 'node:fs';
import pLimit from 'p-limit';
import { InputError, messageOf, plural, settleAll, type Chunks, type Hash } from '../../../lib/index.ts';
import type { DependencyLock, LockedPackage } from '../../../model/index.ts';
import type { ImageRequest } from '../../sandbox.ts';
import { ImageSupplyFault } from '../pull-failure.ts';
import { isAddress, readArchiveSettings, type ArchiveSettings } from './archive-settings.ts';
import { openArchive, type Locate, type Search } from './archives.ts';
import { ArchiveTrouble, download } from './download.ts';
import { FileCache } from './file-cache.ts';

const DOWNLOADS_AT_ONCE = 4;
const MOST_NAMED = 5;

export interface FetchedPackage extends LockedPackage {
  /** Where the verified file lies. */
  file: string;
}

type Request = Pick<ImageRequest, 'blobs' | 'onProgress' | 'signal'>;
/** The packages that are not in the cache yet, each with what was wrong with the files that were offered for it. */
type Missing = Map<LockedPackage, string[]>;

async function* readLocal(path: string): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(path) as AsyncIterable<Buffer>;
  } catch (error) {
    throw new ArchiveTrouble(messageOf(error));
  }
}

/** Fetches what one archive has of the missing packages. After trouble it is asked for nothing more. */
async function fetchFrom(archive: string, missing: Missing, search: Search, { onProgress }: Request): Promise<void> {
  const { cache, signal } = search;
  let hasFailed = false;
  const fetchOne = async (locate: Locate, locked: LockedPackage): Promise<void> => {
    const keep = (content: Chunks): Promise<Hash> => cache.put(locked.sha256, content);
    // Another case may have fetched it meanwhile.
    if (await cache.has(locked.sha256)) return void missing.delete(locked);
    for (const place of await locate(locked)) {
      const found = await (isAddress(place) ? download(place, signal, keep) : keep(readLocal(place)));
      if (found === locked.sha256) {
        missing.delete(locked);
        return onProgress(`Fetched ${locked.filename}; ${missing.size} to go`);
      }
      if (found !== null) missing.get(locked)?.push(`${place} has another hash (${found})`);
    }
  };
  const locate = await openArchive(archive, search);
  const limit = pLimit(DOWNLOADS_AT_ONCE);
  const unlessFailed = async (locked: LockedPackage): Promise<void> => {
    signal.throwIfAborted();
    if (hasFailed) return;
    await fetchOne(locate, locked).catch((error: unknown) => {
      hasFailed = true;
      throw error;
    });
  };
  await settleAll(search.lock.packages.map((locked) => limit(unlessFailed, locked)));
}

function notFound(missing: Missing, troubles: string[], { file }: ArchiveSettings): ImageSupplyFault {
  const named = [...missing].slice(0, MOST_NAMED).map(([locked, wrong]) => {
    const cause = wrong.length > 0 ? wrong.join('; ') : `${locked.filename} was found in no archive`;
    return `${locked.package} ${locked.version}: ${cause}.`;
  });
  const more = missing.size > MOST_NAMED ? [`And ${missing.size - MOST_NAMED} more.`] : [];
  const cure = `Add an archive or a folder that has the files to ${file}, or correct the lock.`;
  return new ImageSupplyFault(
    [`${plural(missing.size, 'package')} of the lock cannot be had.`, ...named, ...more, ...troubles, cure].join(' '),
  );
}

function readSettings(): ArchiveSettings {
  try {
    return readArchiveSettings();
  } catch (error) {
    throw error instanceof InputError
      ? new ImageSupplyFault(`The list of archives cannot be read. ${error.message}`)
      : error;
  }
}

/** Finds each file of a lock: among the case's own files, in the cache, or in the first archive that has its hash. */
export async function fetchLocked(lock: DependencyLock, request: Request): Promise<FetchedPackage[]> {
  const { blobs, onProgress, signal } = request;
  const settings = readSettings();
  const cache = new FileCache(settings.cacheFolder);
  const missing: Missing = new Map();
  for (const locked of lock.packages) {
    signal.throwIfAborted();
    if (await cache.has(locked.sha256)) continue;
    if (blobs.has(locked.sha256)) await cache.put(locked.sha256, blobs.stream(locked.sha256));
    else missing.set(locked, []);
  }
  const troubles: string[] = [];
  for (const archive of settings.archives) {
    if (missing.size === 0) break;
    onProgress(`Looking for ${plural(missing.size, 'package')} in ${archive}`);
    const search = { lock: { ...lock, packages: [...missing.keys()] }, cache, signal };
    await fetchFrom(archive, missing, search, request).catch((error: unknown) => {
      if (!(error instanceof ArchiveTrouble)) throw error;
      troubles.push(`${archive} could not be searched: ${error.message}.`);
    });
  }
  if (missing.size > 0) throw notFound(missing, troubles, settings);
  return lock.packages.map((locked) => ({ ...locked, file: cache.path(locked.sha256) }));
}
