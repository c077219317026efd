import { createWriteStream } from 'node:fs';
import { posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { pack } from 'tar-stream';
import { messageOf, type Chunks, type TarHeader } from '../../../lib/index.ts';
import type { Architecture } from '../../../model/index.ts';
import { addToTar } from '../../archive.ts';
import { walkDeb } from './deb-file.ts';
import { unusable, type ReadPackage } from './essential.ts';

const NEVER = new Date(0);

/**
 * Whether /bin and its like are links into /usr. From Ubuntu 24.04 and Debian 13 on, base-files ships the links. Before
 * that, a package of their own asks for them, and its script cannot make them in a container.
 */
async function hasMergedUsr(packages: readonly ReadPackage[], signal: AbortSignal): Promise<boolean> {
  let isMerged = packages.some(({ package: name }) => name === 'usrmerge' || name === 'usr-is-merged');
  for (const { file } of packages.filter(({ package: name }) => name === 'base-files')) {
    await walkDeb(file, 'data', signal, ({ name, type }) => {
      isMerged ||= /^(\.\/)?bin$/.test(name) && type === 'symlink';
      return Promise.resolve();
    });
  }
  return isMerged;
}

/**
 * Writes a tar file with the files of the essential packages: just enough of a system for its own dpkg to install
 * everything properly, in a container.
 */
export async function writeSeed(
  layer: string,
  { all, essential, arch }: { all: readonly ReadPackage[]; essential: readonly ReadPackage[]; arch: Architecture },
  signal: AbortSignal,
): Promise<void> {
  const linked = (await hasMergedUsr(all, signal))
    ? ['bin', 'sbin', 'lib', ...(arch === 'x86_64' ? ['lib64'] : [])]
    : [];
  const placeOf = (name: string): string => {
    const path = posix.join('/', name).replace(/^\/|\/$/g, '');
    return linked.includes(path.split('/')[0] ?? '') ? `usr/${path}` : path;
  };
  const archive = pack();
  // Engines refuse a layer that holds a path twice.
  const written = new Set(['']);
  const add = async (header: Partial<TarHeader> & { name: string }, content: Chunks = []): Promise<void> => {
    if (written.has(header.name)) return;
    written.add(header.name);
    await addToTar(archive, header, content);
  };
  const fill = async (): Promise<void> => {
    for (const name of ['usr', ...linked.map(placeOf)])
      await add({ name, type: 'directory', mode: 0o755, mtime: NEVER });
    for (const name of linked) await add({ name, type: 'symlink', linkname: `usr/${name}`, mtime: NEVER });
    for (const each of essential) {
      await walkDeb(each.file, 'data', signal, ({ name, type, mode, uid, gid, size, mtime, linkname }, content) => {
        const target = type === 'link' ? placeOf(linkname ?? '') : linkname;
        return add({ name: placeOf(name), type, mode, uid, gid, size, mtime, linkname: target }, content);
      }).catch((error: unknown) => {
        signal.throwIfAborted();
        throw unusable(each, messageOf(error));
      });
    }
    archive.finalize();
  };
  await Promise.all([
    pipeline(archive, createWriteStream(layer)),
    fill().catch((error: Error) => archive.destroy(error)),
  ]);
}
