import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OrganizerFault, plural } from '../../../lib/index.ts';
import { DEBIAN_ARCHITECTURE, type Architecture, type DependencyLock } from '../../../model/index.ts';
import { essentialAmong, readPackage, type ReadPackage } from '../../images/locked/essential.ts';
import { fetchLocked } from '../../images/locked/fetch-locked.ts';
import { writeSeed } from '../../images/locked/seed.ts';
import type { ImageRequest } from '../../sandbox.ts';
import type { Engine } from '../connection/engine.ts';
import { installPackages } from './install-packages.ts';
import { loadLayer } from './make-image.ts';

/** Makes an image that holds the lock's packages and nothing else. It needs no base image and no tool on this machine. */
export async function makeLockedImage(
  engine: Engine,
  { lock, tag, arch }: { lock: DependencyLock; tag: string; arch: Architecture },
  request: ImageRequest,
): Promise<void> {
  const { signal, onProgress } = request;
  if (lock.arch !== arch)
    throw new OrganizerFault(
      'image-unavailable',
      `The lock is for ${lock.arch}, so it gives no image for ${arch}. Give the control its own, as with source_packages.`,
    );
  const all: ReadPackage[] = [];
  for (const fetched of await fetchLocked(lock, request)) all.push(await readPackage(fetched, signal));
  const isOwn = (each: ReadPackage): boolean => ['all', DEBIAN_ARCHITECTURE[arch]].includes(each.arch);
  const essential = essentialAmong(all.filter(isOwn));
  const otherArchitectures = [...new Set(all.flatMap((each) => (isOwn(each) ? [] : each.arch)))];
  const seed = `patchcourt/seed:${randomBytes(8).toString('hex')}`;
  const folder = await mkdtemp(join(tmpdir(), 'patchcourt-image-'));
  try {
    onProgress(`Unpacking ${plural(essential.length, 'essential package')}`);
    await writeSeed(join(folder, 'seed.tar'), { all, essential, arch }, signal);
    await loadLayer(engine, join(folder, 'seed.tar'), { tag: seed, arch }, request);
    await installPackages(engine, { seed, tag, arch, all, essential, otherArchitectures }, request);
  } finally {
    await rm(folder, { recursive: true, force: true });
    // If the image was made, this removes only the seed's tag.
    await engine.docker
      .getImage(seed)
      .remove()
      .catch(() => undefined);
  }
}
