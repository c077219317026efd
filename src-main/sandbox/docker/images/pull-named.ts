import { OrganizerFault } from '../../../lib/index.ts';
import { DEBIAN_ARCHITECTURE, parseArchitecture, type Architecture } from '../../../model/index.ts';
import type { ImageRequest } from '../../sandbox.ts';
import type { Engine } from '../connection/engine.ts';
import { IMAGE_ID, splitName, tagImage, type ImageStore, type StoredImage } from './image-store.ts';
import { pullImage } from './make-image.ts';

export function platformFor(image: StoredImage | null, arch: Architecture): StoredImage['held'][number] | undefined {
  return image?.held.find((platform) => parseArchitecture(platform.arch) === arch);
}

export function wrongArchitecture(name: string, { held }: StoredImage, arch: Architecture): OrganizerFault {
  const actual = held.map((platform) => parseArchitecture(platform.arch) ?? platform.arch).join(' and ');
  const cure = `Use an image for ${arch}, or correct the case's arch.`;
  const cause = `The image ${name} is for ${actual || 'no Linux platform that the engine holds'}, not ${arch}.`;
  return new OrganizerFault('image-unavailable', `${cause} ${cure}`);
}

/**
 * What to pull to get another platform of an image that the engine has. Null for an image that was built here, which
 * has nothing to do with a registry's image of the same name.
 */
function nameInRegistry(engine: Engine, name: string, image: StoredImage, arch: Architecture): string | null {
  if (IMAGE_ID.test(name)) return null;
  if (!engine.hasContainerdStore) return image.hasRepoDigest ? name : null;
  if (!image.listed.includes(DEBIAN_ARCHITECTURE[arch])) return null;
  // By digest, so that the platform joins the image that the user has, and the name does not move.
  return name.includes('@') ? name : `${splitName(name).repo}@${image.engineId}`;
}

/** Pulls `name` for `arch` and gives it our `tag`. If the user had an image of that name, the name stays with it. */
export async function pullNamed(
  engine: Engine,
  store: ImageStore,
  { name, tag, arch }: { name: string; tag: string; arch: Architecture },
  request: ImageRequest,
): Promise<void> {
  const before = await store.lookUp(name, true);
  if (before !== null && platformFor(before, arch)) return tagImage(engine, before.engineId, tag);
  if (before === null && IMAGE_ID.test(name))
    throw new OrganizerFault(
      'image-unavailable',
      `The engine has no image ${name}, and an id cannot be pulled. Load it.`,
    );
  const wanted = before === null ? name : nameInRegistry(engine, name, before, arch);
  if (before !== null && wanted === null) throw wrongArchitecture(name, before, arch);
  await pullImage(engine, wanted ?? name, arch, request);
  const pulled = await store.lookUp(name, true);
  if (before !== null && !name.includes('@')) await tagImage(engine, before.engineId, name);
  if (pulled === null) return;
  if (!platformFor(pulled, arch)) throw wrongArchitecture(name, pulled, arch);
  await tagImage(engine, pulled.engineId, tag);
}
