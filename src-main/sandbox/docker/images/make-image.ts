import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram, OrganizerFault } from '../../../lib/index.ts';
import { parseArchitecture, type Architecture } from '../../../model/index.ts';
import { bootstrapDebian } from '../../images/bootstrap.ts';
import { baseImage, packagesDockerfile, textDockerfile, type DebianRecipe } from '../../images/debian.ts';
import { imageArchive } from '../../images/image-archive.ts';
import { ImageSupplyFault, saysNoSuchImage } from '../../images/pull-failure.ts';
import type { ImageRequest } from '../../sandbox.ts';
import type { Engine } from '../connection/engine.ts';
import { buildImage, platformOf } from './build/build-image.ts';
import { followProgress } from './progress.ts';
import { loginForImage } from './registry-login.ts';

export type Following = Pick<ImageRequest, 'onProgress' | 'signal'>;

export async function pullImage(engine: Engine, name: string, arch: Architecture, request: Following): Promise<void> {
  request.onProgress(`Pulling ${name} for ${arch}`);
  const response = engine.docker.pull(name, {
    platform: platformOf(arch),
    authconfig: loginForImage(name),
    abortSignal: request.signal,
  });
  const action = `pull ${name} for ${arch} (check its name and your docker login, or fetch it yourself with docker pull or docker load)`;
  await followProgress(engine, action, response, request).catch((error: unknown) => {
    const wasRefused = error instanceof OrganizerFault && error.reason === 'image-unavailable';
    throw wasRefused && !saysNoSuchImage(error.message) ? new ImageSupplyFault(error.message) : error;
  });
}

/** Makes an image of the root file system in the tar file `layer`. */
export async function loadLayer(
  engine: Engine,
  layer: string,
  { tag, arch }: { tag: string; arch: Architecture },
  request: Following,
): Promise<void> {
  const archive = await imageArchive(layer, tag, arch);
  const response = engine.docker.loadImage(archive, { quiet: true, abortSignal: request.signal });
  await followProgress(engine, 'load the image', response, request);
}

async function loadBootstrapped(engine: Engine, recipe: DebianRecipe, request: ImageRequest): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'patchcourt-image-'));
  try {
    // For a user other than root, mmdebstrap works under other user ids.
    await chmod(folder, 0o755);
    const layer = await bootstrapDebian(recipe, recipe.arch !== parseArchitecture(process.arch), folder, request);
    await loadLayer(engine, layer, recipe, request);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/**
 * Builds on Debian's own image if the engine can pull it and reach Debian's archive. Otherwise runs mmdebstrap on this
 * machine.
 */
export async function makePackagesImage(
  engine: Engine,
  recipe: DebianRecipe,
  request: ImageRequest,
  obtainBase: (name: string) => Promise<string>,
): Promise<void> {
  try {
    const text = packagesDockerfile(await obtainBase(baseImage(recipe)), recipe);
    return await buildImage(engine, { ...recipe, obtainBase, ...textDockerfile(text, request.blobs) }, request);
  } catch (error) {
    if (!(error instanceof OrganizerFault) || error.reason !== 'image-unavailable') throw error;
    if (findProgram('mmdebstrap') === null) {
      const cure = 'With no registry, install mmdebstrap, and Patchcourt makes the image from Debian packages alone.';
      throw new OrganizerFault('image-unavailable', `${error.message}\n${cure}`);
    }
  }
  request.onProgress(`Making a Debian ${recipe.release} image for ${recipe.arch} with mmdebstrap instead`);
  await loadBootstrapped(engine, recipe, request);
}
