import type Docker from 'dockerode';
import { DEBIAN_ARCHITECTURE } from '../../../model/index.ts';
import type { Labels } from '../../ownership.ts';
import type { Image } from '../../sandbox.ts';
import { ask, type Engine } from '../connection/engine.ts';

/** Where the container of `createVolumeWriter` has its volume. */
export const VOLUME_FOLDER = '/patchcourt-volume';

/**
 * Makes a volume, and a container of the same name through which the volume is written. The container is never started.
 * The caller removes both, even if this fails.
 */
export async function createVolumeWriter(
  engine: Engine,
  name: string,
  image: Image,
  Labels: Labels,
): Promise<Docker.Container> {
  await ask(engine, 'create a volume', engine.docker.createVolume({ Name: name, Labels }));
  const creation = engine.docker.createContainer({
    name,
    platform: `linux/${DEBIAN_ARCHITECTURE[image.arch]}`,
    Image: image.engineId ?? image.id,
    // Podman gives what is written to the container's user.
    User: '0:0',
    Entrypoint: ['true'],
    Labels,
    HostConfig: { NetworkMode: 'none', Mounts: [{ Type: 'volume', Source: name, Target: VOLUME_FOLDER }] },
  });
  return ask(engine, 'create a container', creation);
}
