import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OrganizerFault } from '../../../lib/index.ts';
import { DEBIAN_ARCHITECTURE, parseArchitecture, type Architecture } from '../../../model/index.ts';
import { baseImage, debianRecipe } from '../../images/debian.ts';
import { ImageRecords } from '../../images/image-records.ts';
import type { Image } from '../../sandbox.ts';
import { ask, type Engine } from '../connection/engine.ts';
import { inspectImage } from '../images/image-store.ts';
import { loadLayer, pullImage, type Following } from '../images/make-image.ts';
import { writeShellLayer } from './shell-layer.ts';

const FETCH_MS = 120_000;

const quietly = (): Following => ({ onProgress: () => undefined, signal: AbortSignal.timeout(FETCH_MS) });

// This bypasses `prepareImage`, which would record the image as used, and so keep it from being pruned.
function asImage(engine: Engine, id: string, name: string, arch: Architecture): Image {
  return { id, name, arch, emulated: arch !== engine.arch, engine: engine.address };
}

/** The smallest image that Patchcourt has made from packages. Any other image may be an entry's. */
export async function heldImage(engine: Engine, arch: Architecture): Promise<Image | null> {
  const ours = new RegExp(`patchcourt/(packages:\\w+-|lock:)${DEBIAN_ARCHITECTURE[arch]}-`);
  const images = await ask(engine, 'list images', engine.docker.listImages());
  for (const { Id, RepoTags } of images.sort((a, b) => a.Size - b.Size)) {
    const name = RepoTags?.find((tag) => ours.test(tag));
    if (name !== undefined) return asImage(engine, Id, name, arch);
  }
  return null;
}

async function nativeImage(engine: Engine, name: string): Promise<Image | null> {
  const found = await inspectImage(engine, name);
  const fits = found !== null && parseArchitecture(found.Architecture) === engine.arch;
  return fits ? asImage(engine, found.Id, name, engine.arch) : null;
}

async function loadOwnShell(engine: Engine, tag: string): Promise<Image | null> {
  if (parseArchitecture(process.arch) !== engine.arch) return null;
  const folder = await mkdtemp(join(tmpdir(), 'patchcourt-doctor-'));
  try {
    const layer = join(folder, 'layer.tar');
    if (!(await writeShellLayer(layer))) return null;
    await loadLayer(engine, layer, { tag, arch: engine.arch }, quietly());
    return await nativeImage(engine, tag);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The image stays, since the first case from packages is built on it. */
async function fetchDebian(engine: Engine): Promise<Image> {
  const name = baseImage(debianRecipe([], engine.arch));
  if ((await inspectImage(engine, name)) === null) await pullImage(engine, name, engine.arch, quietly());
  const image = await nativeImage(engine, name);
  if (image === null) throw new OrganizerFault('image-unavailable', `The engine's ${name} is not for ${engine.arch}.`);
  return image;
}

export interface ProbeImage {
  image: Image;
  /** Made of this machine's shell. If that shell cannot run in a sandbox, the engine may still be sound. */
  isImprovised: boolean;
  remove: () => Promise<void>;
}

/** An image for the engine's own architecture. It needs a registry only if the first two ways give none. */
export async function findProbeImage(engine: Engine, owner: string): Promise<ProbeImage> {
  const keep = { isImprovised: false, remove: () => Promise.resolve() };
  const held = await heldImage(engine, engine.arch);
  if (held !== null) return { image: held, ...keep };
  const image = await loadOwnShell(engine, `patchcourt/doctor:${randomBytes(8).toString('hex')}`);
  if (image === null) return { image: await fetchDebian(engine), ...keep };
  const remove = async (): Promise<void> => {
    new ImageRecords(engine.address, owner).forget(image.id);
    await ask(engine, 'remove an image', engine.docker.getImage(image.name).remove()).catch(() => undefined);
  };
  return { image, isImprovised: true, remove };
}
