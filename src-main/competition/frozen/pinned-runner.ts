import { hashValue, OrganizerFault, type Hash } from '../../lib/index.ts';
import { hashTree, type Drift, type PinnedImage } from '../../model/index.ts';
import { changedRunner, type Image, type ImageRequest, type Runner } from '../../sandbox/index.ts';

export function hashImageRequest({ source, arch }: Pick<ImageRequest, 'source' | 'arch'>): Hash {
  return hashValue([source.kind === 'dockerfile' ? { ...source, context: hashTree(source.context) } : source, arch]);
}

/** A copy of the runner that gets its images in another way. */
export function withImages(runner: Runner, prepareImage: Runner['prepareImage']): Runner {
  return changedRunner(runner, { prepareImage });
}

/** When a name has come to mean another image since the freeze, the pinned one is used, by its id. */
export function pinImages(runner: Runner, images: readonly PinnedImage[], onDrift: (drift: Drift) => void): Runner {
  const pinned = new Map(images.map((image) => [image.request, image]));
  return withImages(runner, async (request): Promise<Image> => {
    const image = await runner.prepareImage(request);
    const pin = pinned.get(hashImageRequest(request));
    if (pin === undefined || pin.id === image.id) return image;
    // Version 1.0.0 pinned the engine's own id, and its results are stored under that id.
    if (pin.id === image.engineId) return { ...image, id: pin.id };
    onDrift({ kind: 'image', id: pin.name, change: 'changed' });
    const byId = { ...request, source: { kind: 'image', name: pin.id }, arch: image.arch } as const;
    if (runner.kind !== 'host' && (await runner.hasImage(byId))) {
      const found = await runner.prepareImage(byId);
      return { ...found, id: found.engineId === pin.id ? pin.id : found.id, name: pin.name };
    }
    throw new OrganizerFault(
      'image-drift',
      `The image ${pin.name} is no longer the one that was frozen (${pin.id}). Load that one again, or accept the new one with \`amend\`.`,
    );
  });
}
