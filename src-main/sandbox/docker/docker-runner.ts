import { randomBytes } from 'node:crypto';
import type Docker from 'dockerode';
import { Background, within } from '../../lib/index.ts';
import { DiskWatch } from '../disk/disk-watch.ts';
import { KEPT_SOURCE_FOLDER } from '../kept-source/kept-source.ts';
import { ownLabels } from '../ownership.ts';
import type { Enforceable, EngineSlots, Image, ImageRequest, Runner, Sandbox, SandboxSpec } from '../sandbox.ts';
import { slotsIn, uidOf } from '../supervision/confinement.ts';
import { wantsResident } from '../supervision/resident-shell.ts';
import type { SupervisedContainer } from '../supervision/supervised-container.ts';
import { SupervisedSandbox } from '../supervision/supervised-sandbox.ts';
import type { Supervisor } from '../supervision/supervisor.ts';
import { ask, type Engine } from './connection/engine.ts';
import { containerOptions, isWatchedByCompanion } from './container-options.ts';
import { CpuShares } from './cpu-shares.ts';
import { startAttached, startContainer } from './docker-container.ts';
import { DockerImages } from './images/docker-images.ts';
import { SparePool } from './spare-pool.ts';
import { Accounts } from './storage/accounts.ts';
import { meterOptions, readMeter } from './storage/disk-meter.ts';
import { SourceVolumes, type SourceLease } from './storage/source-volumes.ts';
import { COMPANION_SUFFIX, removeContainer, removeVolume, sweepEngine } from './sweep.ts';
import { ImageWatch } from './writable/image-watch.ts';
import { diskOf } from './writable/disk.ts';
import { rootOwnedImage } from './writable/root-owned-image.ts';

const EXIT_SECONDS = 0.5;

interface Started {
  main: SupervisedContainer;
  companion: SupervisedContainer | null;
  /** The connection to the container that measures the folders on disk. */
  meter: Supervisor | null;
  /** The main container comes first. */
  requested: Docker.ContainerCreateOptions[];
  source: SourceLease | undefined;
}

export class DockerRunner implements Runner {
  readonly kind = 'docker';
  readonly engines: readonly EngineSlots[];
  readonly enforces: readonly Enforceable[];
  private readonly engine: Engine;
  private readonly owner: string;
  private readonly images: DockerImages;
  private readonly accounts: Accounts;
  private readonly sources: SourceVolumes;
  private readonly cpus: CpuShares;
  private readonly sandboxes = new Set<Sandbox>();
  private readonly background = new Background();
  private readonly diskRemovals = new Background();
  private readonly ahead = new SparePool<Started>((spare) => this.discard(spare));

  constructor(engine: Engine, owner: string, slots: number | null = null, cpusPerSlot: number = 1) {
    const { NCPU, MemTotal, MemoryLimit, CpuCfsQuota, PidsLimit } = engine.info;
    this.engine = engine;
    this.owner = owner;
    this.images = new DockerImages(engine, owner);
    this.accounts = new Accounts(engine, owner, this.background);
    this.sources = new SourceVolumes(engine, owner);
    this.cpus = new CpuShares(NCPU, (name, cpus) =>
      ask(engine, 'pin a container', engine.docker.getContainer(name).update({ CpusetCpus: cpus.join() })),
    );
    const counted = {
      slots: Math.max(1, slotsIn(NCPU / cpusPerSlot, MemTotal)),
      capacity: { cpus: NCPU, memoryBytes: MemTotal },
    };
    this.engines = [{ name: engine.address, ...(slots === null ? counted : { slots }) }];
    const byKernel = { memory: MemoryLimit, cpu: CpuCfsQuota, processes: PidsLimit };
    const limits = (['memory', 'cpu', 'processes'] as const).filter((limit) => byKernel[limit]);
    this.enforces = ['network', 'filesystem', ...limits, 'disk'];
  }

  prepareImage(request: ImageRequest): Promise<Image> {
    return this.images.prepare(request);
  }

  hasImage(request: Pick<ImageRequest, 'source' | 'arch'>): Promise<boolean> {
    return this.images.has(request);
  }

  async open(spec: SandboxSpec): Promise<Sandbox> {
    spec.signal.throwIfAborted();
    // A tree that is being removed would make the disk look fuller than it is.
    if (spec.disk !== undefined) await this.diskRemovals.finish();
    const started = (await this.takeSpare(spec)) ?? (await this.start(spec));
    const { main, companion, meter, requested } = started;
    for (const [at, { name = '' }] of requested.entries())
      await this.cpus.add(name, at === 0 ? spec : { cpus: 0, slot: spec.slot });
    if (spec.signal.aborted) this.discard(Promise.resolve(started));
    spec.signal.throwIfAborted();
    let sandbox: Sandbox = new SupervisedSandbox(spec, main, companion, () => {
      this.sandboxes.delete(sandbox);
      meter?.hangUp();
      (meter === null ? this.background : this.diskRemovals).add(this.remove(started));
    });
    if (spec.writableImageBytes !== undefined && companion !== null) {
      const disk = diskOf(this.engine, requested[0]?.name ?? '', companion);
      sandbox = await ImageWatch.around(sandbox, disk, spec.writableImageBytes);
    }
    this.sandboxes.add(sandbox);
    if (meter === null) return sandbox;
    const read = (): ReturnType<typeof readMeter> => readMeter(meter, () => this.sandboxes.has(sandbox));
    return DiskWatch.around(sandbox, spec.disk, { read, stopCode: () => main.killAll() });
  }

  sweep(): Promise<number> {
    return sweepEngine(this.engine, this.owner);
  }

  async close(): Promise<void> {
    this.ahead.clear();
    await Promise.all([...this.sandboxes].map((sandbox) => sandbox.close()));
    await Promise.all([this.background.finish(), this.diskRemovals.finish()]);
    await Promise.all([this.accounts.remove(), this.sources.remove()]);
  }

  /** A spare container that has run nothing yet. No spare may hold a GPU, as an agent's could, or a large source. */
  private async takeSpare(spec: SandboxSpec): Promise<Started | null> {
    if (spec.companion !== undefined || spec.gpus > 0 || spec.keptSource !== undefined) return null;
    const key = JSON.stringify({ ...spec, signal: null, isFollowed: null, slot: null });
    const spare = this.ahead.take(key);
    if (spec.isFollowed) this.ahead.prepare(key, () => this.start({ ...spec, signal: new AbortController().signal }));
    if (spare === null) return null;
    const answer = await spare.then(({ main }) => main.order('hello')).catch(() => null);
    if (answer !== null) return spare;
    this.discard(spare);
    return null;
  }

  private async start(spec: SandboxSpec): Promise<Started> {
    const mainName = `patchcourt-${randomBytes(8).toString('hex')}`;
    const requested: Docker.ContainerCreateOptions[] = [];
    const started: SupervisedContainer[] = [];
    const source = spec.keptSource && (await this.sources.lease(spec.keptSource, spec));
    const startOne = async (name: string, image: Image): Promise<SupervisedContainer> => {
      spec.signal.throwIfAborted();
      const config = await this.images.configOf(image);
      const account = spec.hasAccount && name === mainName ? await this.accounts.of(image) : null;
      const mainVolumes = (await this.images.configOf(spec.image)).volumes;
      const plan = { name, mainName, mainVolumes, image, config, account, labels: ownLabels(this.owner) };
      const options = containerOptions(this.engine, spec, { ...plan, sourceMount: source?.mount });
      requested.push(options);
      const container = await startContainer(this.engine, image, options, uidOf(spec));
      started.push(container);
      return container;
    };
    try {
      const isWritable = spec.writableImageBytes !== undefined;
      const image = isWritable ? await rootOwnedImage(this.engine, this.owner, spec.image, spec.signal) : spec.image;
      const main = await startOne(mainName, image);
      if (wantsResident(spec)) await main.startResident();
      const companion = spec.companion ? await startOne(`${mainName}${COMPANION_SUFFIX}`, spec.companion) : null;
      if (isWatchedByCompanion(this.engine, spec)) await companion?.watch(main);
      const parts = { main, companion, requested, source };
      if (spec.disk === undefined || requested[0] === undefined) return { ...parts, meter: null };
      const ofMeter = meterOptions(requested[0], spec.disk);
      requested.push(ofMeter);
      return { ...parts, meter: (await startAttached(this.engine, spec.image, ofMeter)).supervisor };
    } catch (error) {
      this.accounts.forget(spec.image);
      for (const container of started) container.hangUp();
      this.background.add(this.remove({ requested, source }));
      spec.signal.throwIfAborted();
      throw error;
    }
  }

  private discard(starting: Promise<Started>): void {
    const removal = starting.then(({ main, companion, meter, ...held }) => {
      main.hangUp();
      companion?.hangUp();
      meter?.hangUp();
      return this.remove(held);
    });
    this.background.add(removal);
  }

  /** What cannot be removed now, as when the engine is down, is left to a later sweep. */
  private async remove({ requested: containers, source }: Pick<Started, 'requested' | 'source'>): Promise<void> {
    await Promise.all(containers.flatMap(({ name }) => (name === undefined ? [] : this.cpus.remove(name))));
    for (const { name = '' } of containers.toReversed()) {
      // The supervisor's input is closed, so the container will exit by itself. That costs the engine less than a kill.
      await within(EXIT_SECONDS, this.engine.docker.getContainer(name).wait()).catch(() => undefined);
      await removeContainer(this.engine, name);
    }
    source?.release();
    const mounts = containers.flatMap(({ HostConfig }) => HostConfig?.Mounts ?? []);
    const volumes = mounts.filter(({ Type, Target }) => Type === 'volume' && Target !== KEPT_SOURCE_FOLDER);
    await Promise.all([...new Set(volumes.map(({ Source }) => Source))].map((name) => removeVolume(this.engine, name)));
  }
}
