import { join } from 'node:path';
import type Docker from 'dockerode';
import { hashValue, OrganizerFault, settingsFolder, unlessAborted } from '../../../lib/index.ts';
import {
  DEBIAN_ARCHITECTURE,
  hashTree,
  parseArchitecture,
  type Architecture,
  type ImageSource,
} from '../../../model/index.ts';
import { withBuildLock } from '../../images/build-lock.ts';
import { baseImage, debianRecipe } from '../../images/debian.ts';
import { ImageSupplyFault } from '../../images/pull-failure.ts';
import type { Image, ImageRequest } from '../../sandbox.ts';
import { ask, nullIfMissing, type Engine } from '../connection/engine.ts';
import type { ImageConfig } from '../container-options.ts';
import { buildImage, makePackagesImage, pullImage } from './make-image.ts';

const IMAGE_NAME = /^[a-z0-9](?!.*\.\.)[\w.:/@-]*$/i;
const IMAGE_ID = /^(sha256:)?[0-9a-f]{64}$/;

/** The tag under which Patchcourt keeps what it made or pulled. */
export function ownTag(source: ImageSource, arch: Architecture): string {
  if (source.kind === 'packages') return debianRecipe(source.packages, arch).tag;
  if (source.kind === 'image' && !IMAGE_NAME.test(source.name)) {
    throw new OrganizerFault('image-unavailable', `"${source.name}" is not an image's name. Give one like my/c:1.`);
  }
  const digest = hashValue(source.kind === 'image' ? source.name : [source.dockerfile, hashTree(source.context)]);
  return `patchcourt/${source.kind}:${DEBIAN_ARCHITECTURE[arch]}-${digest.slice(0, 16)}`;
}

/** Where `images push` puts an image, and a cluster finds it. */
export function registryName(registry: string, source: ImageSource, arch: Architecture): string {
  const alias = source.kind === 'dockerfile' ? source.alias : undefined;
  return `${registry}/${ownTag(alias === undefined ? source : { kind: 'image', name: alias }, arch)}`;
}

function wrongArchitecture(name: string, found: Docker.ImageInspectInfo, arch: Architecture): OrganizerFault {
  const actual = parseArchitecture(found.Architecture) ?? found.Architecture;
  const cure = `Use an image for ${arch}, or correct the case's arch.`;
  return new OrganizerFault('image-unavailable', `The image ${name} is for ${actual}, not ${arch}. ${cure}`);
}

export class DockerImages {
  private readonly engine: Engine;
  private readonly making = new Map<string, { done: Promise<void>; signal: AbortSignal }>();
  private readonly configs = new Map<string, ImageConfig>();

  constructor(engine: Engine) {
    this.engine = engine;
  }

  async has({ source, arch }: Pick<ImageRequest, 'source' | 'arch'>): Promise<boolean> {
    return (await this.find(source, arch ?? this.engine.arch).catch(() => null)) !== null;
  }

  async prepare(request: ImageRequest): Promise<Image> {
    const { source, signal } = request;
    const arch = request.arch ?? this.engine.arch;
    signal.throwIfAborted();
    const tag = ownTag(source, arch);
    const name = source.kind === 'image' ? source.name : tag;
    const found =
      (await this.find(source, arch)) ?? (await this.makeOnce(tag, arch, request).then(() => this.inspect(tag)));
    if (found === null) throw new ImageSupplyFault(`The image ${name} was removed. Run again.`);
    if (parseArchitecture(found.Architecture) !== arch) throw wrongArchitecture(name, found, arch);
    return { id: found.Id, name, arch, emulated: arch !== this.engine.arch, engine: this.engine.address };
  }

  async configOf({ id, name }: Image): Promise<ImageConfig> {
    if (!this.configs.has(id)) await this.inspect(id);
    const config = this.configs.get(id);
    if (config === undefined) throw new ImageSupplyFault(`The image ${name} was removed. Run again.`);
    return config;
  }

  private async inspect(name: string): Promise<Docker.ImageInspectInfo | null> {
    const request = this.engine.docker.getImage(name).inspect();
    const found = await ask(this.engine, `inspect the image ${name}`, request).catch(nullIfMissing);
    if (found !== null) {
      this.configs.set(found.Id, { env: found.Config?.Env ?? [], volumes: Object.keys(found.Config?.Volumes ?? {}) });
    }
    return found;
  }

  private async find(source: ImageSource, arch: Architecture): Promise<Docker.ImageInspectInfo | null> {
    const tag = ownTag(source, arch);
    for (const name of source.kind === 'image' ? [source.name, tag] : [tag]) {
      const found = await this.inspect(name);
      if (found !== null && parseArchitecture(found.Architecture) === arch) return found;
    }
    return null;
  }

  private async makeOnce(tag: string, arch: Architecture, request: ImageRequest): Promise<void> {
    const { source, signal } = request;
    let shared = this.making.get(tag);
    if (shared === undefined) {
      // Pulls of one name for two architectures would move the same tag.
      const key = `${this.engine.address} ${source.kind === 'image' ? source.name : tag}`;
      const done = withBuildLock(join(settingsFolder(), 'locks'), key, request, () => this.make(tag, arch, request));
      shared = { done: done.finally(() => this.making.delete(tag)), signal };
      this.making.set(tag, shared);
    }
    try {
      await unlessAborted(signal, shared.done);
    } catch (error) {
      if (signal.aborted || !shared.signal.aborted) throw error;
      await this.makeOnce(tag, arch, request);
    }
  }

  private async make(tag: string, arch: Architecture, request: ImageRequest): Promise<void> {
    const { source } = request;
    if ((await this.inspect(tag)) !== null) return;
    if (source.kind === 'dockerfile') return buildImage(this.engine, { ...source, tag, arch }, request);
    if (source.kind === 'image') return this.pull(source.name, tag, arch, request);
    const recipe = debianRecipe(source.packages, arch);
    const base = { ...request, source: { kind: 'image', name: baseImage(recipe) } } as const;
    await makePackagesImage(this.engine, recipe, request, async () => (await this.prepare(base)).id);
  }

  /**
   * A name can point at only one architecture. So the pulled image gets a tag of ours, and the name goes back to the
   * user's image.
   */
  private async pull(name: string, tag: string, arch: Architecture, request: ImageRequest): Promise<void> {
    const retag = (image: string, as: string): Promise<unknown> =>
      ask(this.engine, 'tag an image', this.engine.docker.getImage(image).tag({ repo: as }));
    const before = await this.inspect(name);
    if (before !== null && parseArchitecture(before.Architecture) === arch) return void (await retag(before.Id, tag));
    // An image that was built here has nothing to do with a registry's image of the same name.
    if (before !== null && !before.RepoDigests?.length) throw wrongArchitecture(name, before, arch);
    if (IMAGE_ID.test(name)) {
      throw new OrganizerFault(
        'image-unavailable',
        `The engine has no image ${name}, and an id cannot be pulled. Load it.`,
      );
    }
    await pullImage(this.engine, name, arch, request);
    const pulled = await this.inspect(name);
    if (before !== null && !name.includes('@')) await retag(before.Id, name);
    if (pulled === null) return;
    if (parseArchitecture(pulled.Architecture) !== arch) throw wrongArchitecture(name, pulled, arch);
    await retag(pulled.Id, tag);
  }
}
