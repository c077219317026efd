import { registryName } from '../../images/image-names.ts';
import type { EngineSettings } from '../../runners/engine-settings.ts';
import type { Image, ImageRequest } from '../../sandbox.ts';
import { connectChosen } from '../docker-engines.ts';
import { tagImage } from './image-store.ts';
import { followProgress } from './progress.ts';
import { loginFor } from './registry-login.ts';

/**
 * Sends an image from the engine that made it to where a cluster looks for it. Returns its name there, and the
 * digest that the cluster will take as its id.
 */
export async function pushImage(
  settings: EngineSettings,
  registry: string,
  image: Image,
  request: ImageRequest,
): Promise<{ name: string; digest: string | null }> {
  const engine = await connectChosen(settings.architectures[image.arch] ?? settings);
  const name = registryName(registry, request.source, image.arch);
  await tagImage(engine, image.engineId ?? image.id, name);
  const tagged = engine.docker.getImage(name);
  let digest: string | null = null;
  const onProgress = (line: string): void => {
    digest = /digest: (sha256:[0-9a-f]{64})/.exec(line)?.[1] ?? digest;
    request.onProgress(line);
  };
  try {
    const response = tagged.push({ authconfig: loginFor(registry), abortSignal: request.signal });
    await followProgress(engine, `push ${name} (check the registry's name, and docker login)`, response, {
      ...request,
      onProgress,
    });
    return { name, digest };
  } finally {
    await tagged.remove().catch(() => undefined);
  }
}
