import type Docker from 'dockerode';
import { OrganizerFault } from '../../../lib/index.ts';
import type { ImageRecords } from '../../images/image-records.ts';
import { ask, engineDown, nullIfMissing, refusalOf, statusOf, type Engine } from '../connection/engine.ts';
import { platformsSchema, readSavedPlatforms, type Platforms } from './saved-platforms.ts';

// Docker has two image stores. On the classic store a name has one platform, and an image's id is the digest of its
// configuration. On the containerd store a name may have several platforms, the id is the digest of their index, and
// inspecting shows only the host's platform. Patchcourt always uses the digest of the configuration as the id, because
// `docker save` and `docker load` keep that digest from one store to the other.

export const IMAGE_ID = /^(sha256:)?[0-9a-f]{64}$/;

/** What a name stands for on an engine. */
export interface StoredImage extends Platforms {
  engineId: string;
  tags: string[];
  /** On the containerd store this is true of every image, so it says nothing there. */
  hasRepoDigest: boolean;
}

export function inspectImage(engine: Engine, name: string): Promise<Docker.ImageInspectInfo | null> {
  return ask(engine, `inspect the image ${name}`, engine.docker.getImage(name).inspect()).catch(nullIfMissing);
}

/** A name's tag starts at a colon after the last slash. An earlier colon starts the registry's port. */
export function splitName(name: string): { repo: string; tag: string } {
  const [, repo = name, tag = 'latest'] = /^(.*):([^/]+)$/.exec(name) ?? [];
  return { repo, tag };
}

/** The tag goes in a field of its own, since Podman would append `:latest` to a `repo` that holds one. */
export async function tagImage(engine: Engine, engineId: string, name: string): Promise<void> {
  await ask(engine, 'tag an image', engine.docker.getImage(engineId).tag(splitName(name)));
}

export class ImageStore {
  private readonly engine: Engine;
  private readonly records: ImageRecords;
  private readonly readings = new Map<string, Promise<Platforms>>();

  constructor(engine: Engine, records: ImageRecords) {
    this.engine = engine;
    this.records = records;
  }

  /** `name` may be an id. `afresh` also finds a platform that has joined the image since it was last read. */
  async lookUp(name: string, afresh: boolean = false): Promise<StoredImage | null> {
    const found = await inspectImage(this.engine, name);
    if (found === null) return this.engine.hasContainerdStore && IMAGE_ID.test(name) ? this.searchById(name) : null;
    const { Id: id, Architecture: arch, Config } = found;
    const only = { id, arch, env: Config?.Env ?? [], volumes: Object.keys(Config?.Volumes ?? {}) };
    const platforms = this.engine.hasContainerdStore
      ? await this.platformsOf(id, afresh)
      : { held: [only], listed: [] };
    return {
      ...platforms,
      engineId: id,
      tags: found.RepoTags ?? [],
      hasRepoDigest: Boolean(found.RepoDigests?.length),
    };
  }

  /** Reading all of a user's images could take hours, so this reads only the known, the nameless and our own. */
  private async searchById(id: string): Promise<StoredImage | null> {
    const images = await ask(this.engine, 'list images', this.engine.docker.listImages());
    const known = images.filter(({ Id }) => this.readings.has(Id) || this.records.platformsOf(Id) !== null);
    const nameless = images.filter(({ RepoTags }) => (RepoTags ?? []).every((tag) => tag.startsWith('<none>')));
    const ours = images.filter(({ RepoTags }) => RepoTags?.some((tag) => tag.startsWith('patchcourt/')));
    for (const { Id } of new Set([...known, ...nameless, ...ours])) {
      const image = await this.lookUp(Id).catch(() => null);
      const held = image?.held.filter((platform) => platform.id.endsWith(id)) ?? [];
      if (image !== null && held.length > 0) return { ...image, held, listed: [] };
    }
    return null;
  }

  /** Only `docker save` shows every platform. That streams the whole image, so the answer is recorded. */
  private platformsOf(engineId: string, afresh: boolean): Promise<Platforms> {
    const read = async (): Promise<Platforms> => {
      const recorded = platformsSchema.safeParse(afresh ? null : this.records.platformsOf(engineId));
      if (recorded.success) return recorded.data;
      const platforms = await this.readFromEngine(engineId);
      this.records.notePlatforms(engineId, platforms);
      return platforms;
    };
    const reading = (afresh ? undefined : this.readings.get(engineId)) ?? read();
    this.readings.set(engineId, reading);
    reading.catch(() => this.readings.delete(engineId));
    return reading;
  }

  private async readFromEngine(engineId: string): Promise<Platforms> {
    try {
      return await readSavedPlatforms((await this.engine.docker.getImage(engineId).get()) as AsyncIterable<Buffer>);
    } catch (cause) {
      if (statusOf(cause) === null) throw engineDown(this.engine, cause);
      const message = `The Docker engine could not read the image ${engineId}: ${refusalOf(cause)}`;
      throw new OrganizerFault('engine-error', message, { cause });
    }
  }
}
