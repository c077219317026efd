import { join } from 'node:path';
import { settingsFolder, unlessAborted } from '../../../lib/index.ts';
import type { Architecture, ImageSource } from '../../../model/index.ts';
import { withBuildLock } from '../../images/build-lock.ts';
import { debianRecipe } from '../../images/debian.ts';
import { ownTag } from '../../images/image-names.ts';
import { ImageRecords } from '../../images/image-records.ts';
import { ImageSupplyFault } from '../../images/pull-failure.ts';
import type { Image, ImageRequest } from '../../sandbox.ts';
import type { Engine } from '../connection/engine.ts';
import type { ImageConfig } from '../container-options.ts';
import { buildImage } from './build/build-image.ts';
import { ImageStore, type StoredImage } from './image-store.ts';
import { makeLockedImage } from './locked-image.ts';
import { makePackagesImage } from './make-image.ts';
import { makeNativeImage } from './native-image.ts';
import { platformFor, pullNamed, wrongArchitecture } from './pull-named.ts';

export class DockerImages {
  private readonly engine: Engine;
  private readonly records: ImageRecords;
  private readonly store: ImageStore;
  private readonly making = new Map<string, { done: Promise<void>; signal: AbortSignal }>();
  private readonly configs = new Map<string, ImageConfig>();
  private readonly refusals = new Map<string, ImageSupplyFault>();

  constructor(engine: Engine, owner: string) {
    this.engine = engine;
    this.records = new ImageRecords(engine.address, owner);
    this.store = new ImageStore(engine, this.records);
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
      (await this.find(source, arch)) ?? (await this.makeOnce(tag, arch, request).then(() => this.store.lookUp(tag)));
    if (found === null) throw new ImageSupplyFault(`The image ${name} was removed. Run again.`);
    const platform = platformFor(found, arch);
    if (platform === undefined) throw wrongArchitecture(name, found, arch);
    const { id, env, volumes } = platform;
    const { engineId } = found;
    this.configs.set(id, { env, volumes });
    this.records.noteUsed(engineId);
    const image = { id, name, arch, emulated: arch !== this.engine.arch, engine: this.engine.address };
    return engineId === id ? image : { ...image, engineId };
  }

  async configOf({ id, engineId = id, name, arch }: Image): Promise<ImageConfig> {
    const config = this.configs.get(id) ?? platformFor(await this.store.lookUp(engineId), arch);
    if (config === undefined) throw new ImageSupplyFault(`The image ${name} was removed. Run again.`);
    return config;
  }

  private async find(source: ImageSource, arch: Architecture): Promise<StoredImage | null> {
    const tag = ownTag(source, arch);
    for (const name of source.kind === 'image' ? [source.name, tag] : [tag]) {
      const found = await this.store.lookUp(name);
      if (platformFor(found, arch)) return found;
    }
    return null;
  }

  /** Gets the image that a Dockerfile builds on, and returns a name for it. BuildKit takes no id. */
  private async obtainBase(name: string, request: ImageRequest): Promise<string> {
    const { id, engineId = id } = await this.prepare({ ...request, source: { kind: 'image', name } });
    const tags = (await this.store.lookUp(engineId))?.tags ?? [];
    return tags.includes(name) ? name : (tags[0] ?? name);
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

  /** Many cases share an image, and they go on without native compilers. So a refusal is not asked for again. */
  private async addNativeCompilers(baseId: string, tag: string, request: ImageRequest): Promise<void> {
    const refusal = this.refusals.get(tag);
    if (refusal !== undefined) throw refusal;
    const base = await this.prepare({ ...request, source: { kind: 'image', name: baseId } });
    try {
      await makeNativeImage(this.engine, { base, tag, prepare: (wanted) => this.prepare(wanted) }, request);
    } catch (error) {
      if (error instanceof ImageSupplyFault) this.refusals.set(tag, error);
      throw error;
    }
  }

  private async make(tag: string, arch: Architecture, request: ImageRequest): Promise<void> {
    const { source } = request;
    // Another process may have made it meanwhile. An image for the wrong architecture is made again.
    if (platformFor(await this.store.lookUp(tag), arch)) return;
    if (source.kind === 'image') return pullNamed(this.engine, this.store, { name: source.name, tag, arch }, request);
    const obtainBase = (name: string): Promise<string> => this.obtainBase(name, request);
    if (source.kind === 'dockerfile') await buildImage(this.engine, { ...source, tag, arch, obtainBase }, request);
    else if (source.kind === 'lock') await makeLockedImage(this.engine, { lock: source.lock, tag, arch }, request);
    else if (source.kind === 'native-compilers') await this.addNativeCompilers(source.base, tag, request);
    else await makePackagesImage(this.engine, debianRecipe(source.packages, arch, source.release), request, obtainBase);
    const made = await this.store.lookUp(tag);
    if (made !== null) this.records.noteMade(made.engineId, tag);
  }
}
