import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import type Docker from 'dockerode';
import { Background, LATE, unlessAborted, within, type Hash } from '../../../lib/index.ts';
import { KEPT_SOURCE_FOLDER, packSegments, type KeptSource } from '../../kept-source/kept-source.ts';
import { ownLabels } from '../../ownership.ts';
import type { Image, SandboxSpec } from '../../sandbox.ts';
import type { Engine } from '../connection/engine.ts';
import { removeContainer, removeVolume } from '../sweep.ts';
import { createVolumeWriter, VOLUME_FOLDER } from './volume-writer.ts';

// A run takes its cases one after another, so a source that has been idle for longer is rarely needed again.
const MOST_IDLE = 4;
const SEND_SECONDS = 1200;

interface SourceVolume {
  name: string;
  isWhole: Promise<boolean>;
  sending: AbortController;
  users: number;
}

export interface SourceLease {
  /** Null if the source could not be sent. */
  mount: Docker.MountSettings | null;
  /** Call this once the container that had the mount is removed. */
  release: () => void;
}

/** The sources that one run keeps on an engine. Each has a volume of its own, so no sandbox can reach another case's. */
export class SourceVolumes {
  private readonly engine: Engine;
  private readonly owner: string;
  /** The one that was used last comes last. */
  private readonly bySource = new Map<Hash, SourceVolume>();
  private readonly removals = new Background();

  constructor(engine: Engine, owner: string) {
    this.engine = engine;
    this.owner = owner;
  }

  /** Sends the source, unless the engine has it or is getting it. */
  async lease(source: KeptSource, { image, signal }: SandboxSpec): Promise<SourceLease> {
    const volume = this.bySource.get(source.id) ?? this.add(source, image);
    volume.users += 1;
    const release = (): void => {
      volume.users -= 1;
      if (this.bySource.get(source.id) === volume && this.bySource.delete(source.id))
        this.bySource.set(source.id, volume);
      const idle = [...this.bySource].filter(([, { users }]) => users === 0);
      for (const [id] of idle.slice(0, -MOST_IDLE)) this.drop(id);
    };
    const isWhole = await unlessAborted(signal, volume.isWhole).catch((error: unknown) => {
      release();
      throw error;
    });
    // If the volume was pruned meanwhile, the engine makes an empty one, which needs the labels too.
    const VolumeOptions = { NoCopy: true, Labels: ownLabels(this.owner), DriverConfig: { Name: 'local', Options: {} } };
    const mount = { Type: 'volume', Source: volume.name, Target: KEPT_SOURCE_FOLDER, ReadOnly: true } as const;
    return { mount: isWhole ? { ...mount, VolumeOptions } : null, release };
  }

  /** Call this once no sandbox is left. What cannot be removed now is left to a later sweep. */
  async remove(): Promise<void> {
    for (const id of this.bySource.keys()) this.drop(id);
    await this.removals.finish();
  }

  private add(source: KeptSource, image: Image): SourceVolume {
    const [name, sending] = [`patchcourt-${randomBytes(8).toString('hex')}-source`, new AbortController()];
    const volume = { name, sending, users: 0, isWhole: this.send(name, source, image, sending) };
    this.bySource.set(source.id, volume);
    return volume;
  }

  /** Never rejects. If the cause of a failure lasts, the plain transfer meets it too, and names it. */
  private async send(name: string, source: KeptSource, image: Image, sending: AbortController): Promise<boolean> {
    const write = async (): Promise<unknown> => {
      const container = await createVolumeWriter(this.engine, name, image, ownLabels(this.owner));
      const options = { path: VOLUME_FOLDER, abortSignal: sending.signal };
      return within(SEND_SECONDS, container.putArchive(Readable.from(packSegments(source)), options));
    };
    const isWhole = (await write().catch(() => LATE)) !== LATE;
    if (!isWhole) sending.abort();
    await removeContainer(this.engine, name).catch(() => false);
    // The engine's disk may be full.
    if (!isWhole) await removeVolume(this.engine, name).catch(() => false);
    return isWhole;
  }

  private drop(id: Hash): void {
    const volume = this.bySource.get(id);
    if (volume === undefined) return;
    this.bySource.delete(id);
    volume.sending.abort();
    this.removals.add(volume.isWhole.then(() => removeVolume(this.engine, volume.name)));
  }
}
