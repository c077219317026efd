import { join } from 'node:path';
import type Docker from 'dockerode';
import { OrganizerFault, settingsFolder, unlessAborted } from '../../../lib/index.ts';
import { parseArchitecture, type Architecture, type ImageSource } from '../../../model/index.ts';
import { withBuildLock } from '../../images/build-lock.ts';
import { baseImage, debianRecipe } from '../../images/debian.ts';
import { ownTag } from '../../images/image-names.ts';
import { ImageRecords } from '../../images/image-records.ts';
import { ImageSupplyFault } from '../../images/pull-failure.ts';
import type { Image, ImageRequest } from '../../sandbox.ts';
import { ask, nullIfMissing, type Engine } from '../connection/engine.ts';
import type { ImageConfig } from '../container-options.ts';
import { makeLockedImage } from './locked-image.ts';
import { buildImage, makePackagesImage, pullImage } from './make-image.ts';

const IMAGE_ID = /^(sha256:)?[0-9a-f]{64}$/;

export function inspectImage(engine: Engine, name: string): Promise<Docker.ImageInspectInfo | null> {
  return ask(engine, `inspect the image ${name}`, engine.docker.getImage(name).inspect()).catch(nullIfMissing);
}

function wrongArchitecture(name: string, found: Docker.ImageInspectInfo, arch: Architecture): OrganizerFault {
  const actual = parseArchitecture(found.Architecture) ?? found.Architecture;
  const cure = `Use an image for ${arch}, or correct the case's arch.`;
  return new OrganizerFault('image-unavailable', `The image ${name} is for ${actual}, not ${arch}. ${cure}`);
}

export class DockerImages {
  private readonly engine: Engine;
  private readonly records: ImageRecords;
  private readonly making = new Map<string, { done: Promise<void>; signal: AbortSignal }>();
  private readonly configs = new Map<string, ImageConfig>();

  constructor(engine: Engine, owner: string) {
    this.engine = engine;
    this.records = new ImageRecords(engine.address, owner);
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
    this.records.noteUsed(found.Id);
    return { id: found.Id, name, arch, emulated: arch !== this.engine.arch, engine: this.engine.address };
  }

  async configOf({ id, name }: Image): Promise<ImageConfig> {
    if (!this.configs.has(id)) await this.inspect(id);
    const config = this.configs.get(id);
    if (config === undefined) throw new ImageSupplyFault(`The image ${name} was removed. Run again.`);
    return config;
  }

  private async inspect(name: string): Promise<Docker.ImageInspectInfo | null> {
    const found = await inspectImage(this.engine, name);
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
    if (source.kind === 'image') return this.pull(source.name, tag, arch, request);
    if (source.kind === 'dockerfile') await buildImage(this.engine, { ...source, tag, arch }, request);
    else if (source.kind === 'lock') await makeLockedImage(this.engine, { lock: source.lock, tag, arch }, request);
    else {
      const recipe = debianRecipe(source.packages, arch);
      const base = { ...request, source: { kind: 'image', name: baseImage(recipe) } } as const;
      await makePackagesImage(this.engine, recipe, request, async () => (await this.prepare(base)).id);
    }
    const made = await this.inspect(tag);
    if (made !== null) this.records.noteMade(made.Id, tag);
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
