import { createReadStream } from 'node:fs';
import { baseName, withBytes, type Hash } from '../../../lib/index.ts';
import { unpacked } from './deb-file.ts';
import { ArchiveTrouble, download, downloadText } from './download.ts';
import type { FileCache } from './file-cache.ts';

export interface IndexSearch {
  root: string;
  suite: string;
  /** In Debian's spelling. */
  arch: string;
  cache: FileCache;
  signal: AbortSignal;
}

/** The lists of packages that a suite's Release file names for an architecture, each in one compression. */
function indexesIn(release: string, arch: string): { path: string; sha256: Hash }[] {
  const byList = new Map<string, { path: string; sha256: Hash }>();
  const lines = release.matchAll(/^ ([0-9a-f]{64}) +\d+ (([\w-]+)\/binary-([\w-]+)\/Packages\.(gz|xz))$/gm);
  for (const [, sha256 = '', path = '', component = '', listed, compression] of lines) {
    // gzip is much quicker to read, but some suites have only xz.
    if (listed === arch && (compression === 'gz' || !byList.has(component))) byList.set(component, { path, sha256 });
  }
  return [...byList.values()];
}

async function* paragraphsOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let rest = '';
  for await (const chunk of chunks) {
    const paragraphs = (rest + Buffer.from(chunk).toString('latin1')).split('\n\n');
    rest = paragraphs.pop() ?? '';
    yield* paragraphs;
  }
  yield rest;
}

/**
 * The addresses at which a suite has files of the given names, by name. A lock does not say in which folder of the pool
 * a file lies, so only the archive's lists can. They need no signature, since each file must have the lock's hash.
 */
export async function searchSuite(
  { root, suite, arch, cache, signal }: IndexSearch,
  names: ReadonlySet<string>,
): Promise<[name: string, url: string][]> {
  const found: [string, string][] = [];
  const release = await downloadText(`${root}/dists/${suite}/Release`, signal);
  for (const { path, sha256 } of indexesIn(release ?? '', arch)) {
    if (!(await cache.has(sha256))) {
      const got = await download(`${root}/dists/${suite}/${path}`, signal, (body) => cache.put(sha256, body));
      // Ubuntu's Release files also name the architectures that lie on its other server.
      if (got === null) continue;
      if (got !== sha256) throw new ArchiveTrouble(`${suite}/${path} differs from its Release file`);
    }
    await withBytes(createReadStream(cache.path(sha256)), async (index) => {
      for await (const paragraph of paragraphsOf(unpacked(index, signal))) {
        const inPool = /^Filename: *(\S+)/m.exec(paragraph)?.[1] ?? '';
        const name = plainName(baseName(inPool));
        if (names.has(name)) found.push([name, `${root}/${inPool.split('/').map(encodeURIComponent).join('/')}`]);
      }
    });
  }
  return found;
}

/** A file's name as archives have it. apt adds the version's epoch, as in `tar_1%3a1.34_amd64.deb`. */
export function plainName(filename: string): string {
  return filename.replace(/_\d+(%3a|:)/i, '_');
}
