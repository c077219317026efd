import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type Docker from 'dockerode';
import { extract, pack, type Header, type Pack } from 'tar-stream';
import { messageOf, OrganizerFault, settingsFolder, unlessAborted } from '../../../lib/index.ts';
import { withBuildLock } from '../../images/build-lock.ts';
import { ImageRecords } from '../../images/image-records.ts';
import { ImageSupplyFault } from '../../images/pull-failure.ts';
import { ownLabels } from '../../ownership.ts';
import type { Image } from '../../sandbox.ts';
import { ask, type Engine } from '../connection/engine.ts';
import { platformOf } from '../images/build/build-image.ts';
import { inspectImage } from '../images/image-store.ts';
import { removeContainer } from '../sweep.ts';

const REPOSITORY = 'patchcourt/writable';
const MOUNTED_BY_ENGINE = /^(\.?\/)?(dev|proc|sys)(\/|$)/;
const OWNER_BITS: Partial<Record<string, number>> = { directory: 0o700, file: 0o600, link: 0o600 };

/** The header that gives an entry to root. Null if root, with no capability, can already read and write the entry. */
function givenToRoot({
  name,
  type,
  uid,
  mode = 0,
  size,
  mtime,
  linkname,
}: Header): (Partial<Header> & Pick<Header, 'name'>) | null {
  const bits = OWNER_BITS[type ?? 'file'];
  if (bits === undefined || MOUNTED_BY_ENGINE.test(name) || (uid === 0 && (mode & bits) === bits)) return null;
  return { name, type, size, mtime, linkname, uid: 0, gid: 0, mode: (mode & 0o1777) | bits };
}

async function writeChanges(files: NodeJS.ReadableStream, changes: Pack, signal: AbortSignal): Promise<void> {
  const entries = extract();
  const copy = async (): Promise<void> => {
    for await (const entry of entries) {
      const header = givenToRoot(entry.header);
      if (header?.type === 'file') await pipeline(entry, changes.entry(header));
      else {
        if (header !== null) changes.entry(header);
        entry.resume();
      }
    }
  };
  await Promise.all([pipeline(files, entries, { signal }), copy()]);
  changes.finalize();
}

/** The containers are never started, so none of the image's code runs. */
async function make(engine: Engine, owner: string, image: Image, tag: string, signal: AbortSignal): Promise<void> {
  const options = {
    Image: image.engineId ?? image.id,
    platform: platformOf(image.arch),
    Entrypoint: ['sh'],
    Labels: ownLabels(owner),
  };
  const containers: Docker.Container[] = [];
  const create = async (): Promise<Docker.Container> => {
    const container = await ask(engine, 'create a container', engine.docker.createContainer(options));
    containers.push(container);
    return container;
  };
  const changes = pack();
  try {
    const [original, copy] = [await create(), await create()];
    const files = await ask(engine, 'read an image', original.export());
    // A large image takes longer than `ask` waits.
    const copying = Promise.all([
      writeChanges(files, changes, signal),
      copy.putArchive(Readable.from(changes), { path: '/' }),
    ]);
    await unlessAborted(
      signal,
      copying.then(() => copy.commit({ repo: REPOSITORY, tag })),
    ).catch((cause: unknown) => {
      signal.throwIfAborted();
      const message = `The engine could not make ${image.name} writable: ${messageOf(cause)}`;
      throw new OrganizerFault('engine-error', message, { cause });
    });
  } finally {
    changes.destroy();
    await Promise.allSettled(containers.map(({ id }) => removeContainer(engine, id)));
  }
}

/**
 * The image with one more layer, which gives root the files of every other user. Root has no capability in a sandbox,
 * so it could not write to them otherwise. The engine keeps the result. Other users' files in a VOLUME stay theirs.
 */
export async function rootOwnedImage(engine: Engine, owner: string, image: Image, signal: AbortSignal): Promise<Image> {
  const tag = image.id.replace('sha256:', '');
  const name = `${REPOSITORY}:${tag}`;
  const makeOnce = async (): Promise<Docker.ImageInspectInfo | null> => {
    if ((await inspectImage(engine, name)) === null) await make(engine, owner, image, tag, signal);
    return inspectImage(engine, name);
  };
  const waiting = { signal, onProgress: () => undefined };
  const found =
    (await inspectImage(engine, name)) ??
    (await withBuildLock(join(settingsFolder(), 'locks'), `${engine.address} ${name}`, waiting, makeOnce));
  if (found === null) throw new ImageSupplyFault(`The image ${name} was removed. Run again.`);
  const records = new ImageRecords(engine.address, owner);
  records.noteMade(found.Id, name);
  records.noteUsed(found.Id);
  return { ...image, id: found.Id, engineId: found.Id };
}
