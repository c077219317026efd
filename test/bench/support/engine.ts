import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Readable } from 'node:stream';
import { hashBytes } from '../../../src-main/lib/hash.ts';
import { connectEngine } from '../../../src-main/sandbox/docker/connection/engine.ts';
import { DockerImages } from '../../../src-main/sandbox/docker/images/docker-images.ts';
import { OWNER_LABEL } from '../../../src-main/sandbox/ownership.ts';
import { BlobStore } from '../../../src-main/store/blob-store.ts';
import { hasDocker, testDockerHost } from '../../support/engines/rig.ts';
import type { Workload } from './workloads.ts';

if (!hasDocker) throw new Error('Set PATCHCOURT_TEST_DOCKER_HOST to an engine; test/rig/docker.sh starts one.');

const LATE_EVENTS_MS = 500;

export const FOREIGN_ARCH = process.arch === 'arm64' ? 'x86_64' : 'aarch64';

export const engine = await connectEngine({
  env: {},
  platform: process.platform,
  home: homedir(),
  setting: testDockerHost,
});

/** Made before any clock starts, and the same for every side. */
export async function imageOf({ settings: { packages, arch } }: Pick<Workload, 'settings'>, folder: string) {
  const images = new DockerImages(engine, 'bench');
  const request = {
    arch: arch ?? null,
    blobs: new BlobStore(folder),
    onProgress: () => undefined,
    signal: new AbortController().signal,
  };
  const image = await images.prepare({ ...request, source: { kind: 'packages', packages } });
  if (image.emulated) await images.prepare({ ...request, source: { kind: 'native-compilers', base: image.id } });
  return image;
}

/** How many containers the engine made for a competition while `work` ran. */
export async function countStarts<Result>(folder: string, work: () => Promise<Result>) {
  const owner = hashBytes(realpathSync(folder)).slice(0, 16);
  const filters = { event: ['create'], type: ['container' as const], label: [`${OWNER_LABEL}=${owner}`] };
  const events = (await engine.docker.getEvents({ filters })) as Readable;
  let starts = 0;
  createInterface({ input: events })
    .on('line', () => starts++)
    .on('error', () => undefined);
  try {
    const result = await work();
    await sleep(LATE_EVENTS_MS);
    return { result, starts };
  } finally {
    events.destroy();
  }
}
