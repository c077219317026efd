import type Docker from 'dockerode';
import { z } from 'zod';
import { callPodman } from '../connection/podman.ts';
import { podmanSpec } from './container-spec.ts';

const createdSchema = z.object({ Id: z.string() });

/** Does on Podman what `createContainer` does on Docker. */
export async function createOnPodman(
  docker: Docker,
  options: Docker.ContainerCreateOptions,
): Promise<Docker.Container> {
  // For a volume that exists already, as a companion's does, this changes nothing.
  for (const { Type, Source: Name, VolumeOptions } of options.HostConfig?.Mounts ?? []) {
    if (Type !== 'volume') continue;
    await docker.createVolume({ Name, Labels: VolumeOptions?.Labels, DriverOpts: VolumeOptions?.DriverConfig.Options });
  }
  const { Id } = createdSchema.parse(await callPodman(docker, 'containers/create', podmanSpec(options)));
  return docker.getContainer(Id);
}
