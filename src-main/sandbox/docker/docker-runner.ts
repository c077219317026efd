import { randomBytes } from 'node:crypto';
import type Docker from 'dockerode';
import { ownLabels } from '../ownership.ts';
import type { Enforceable, EngineSlots, Image, ImageRequest, Runner, Sandbox, SandboxSpec } from '../sandbox.ts';
import { slotsIn } from '../supervision/confinement.ts';
import type { SupervisedContainer } from '../supervision/supervised-container.ts';
import { SupervisedSandbox } from '../supervision/supervised-sandbox.ts';
import { Background } from '../waiting.ts';
import { containerOptions } from './container-options.ts';
import { CpuShares } from './cpu-shares.ts';
import { startContainer } from './docker-container.ts';
import { DockerImages } from './docker-images.ts';
import { ask, type Engine } from './engine.ts';
import { removeContainer, removeVolume, sweepEngine } from './sweep.ts';

export class DockerRunner implements Runner {
  readonly kind = 'docker';
  readonly engines: readonly EngineSlots[];
  readonly enforces: readonly Enforceable[];
  private readonly engine: Engine;
  private readonly owner: string;
  private readonly images: DockerImages;
  private readonly cpus: CpuShares;
  private readonly sandboxes = new Set<Sandbox>();
  private readonly background = new Background();

  constructor(engine: Engine, owner: string, slots: number | null = null) {
    const { NCPU, MemTotal, MemoryLimit, CpuCfsQuota, PidsLimit } = engine.info;
    this.engine = engine;
    this.owner = owner;
    this.images = new DockerImages(engine);
    this.cpus = new CpuShares(NCPU, (name, cpus) =>
      ask(engine, 'pin a container', engine.docker.getContainer(name).update({ CpusetCpus: cpus.join() })),
    );
    this.engines = [{ name: engine.address, slots: slots ?? Math.max(1, slotsIn(NCPU, MemTotal)) }];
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
    const mainName = `patchcourt-${randomBytes(8).toString('hex')}`;
    const requested: Docker.ContainerCreateOptions[] = [];
    const started: SupervisedContainer[] = [];
    const start = async (name: string, image: Image): Promise<SupervisedContainer> => {
      spec.signal.throwIfAborted();
      const plan = { name, mainName, image, config: await this.images.configOf(image), labels: ownLabels(this.owner) };
      const options = containerOptions(this.engine, spec, plan);
      requested.push(options);
      const container = await startContainer(this.engine, image, options);
      started.push(container);
      await this.cpus.add(name, name === mainName ? spec : { cpus: 0 });
      spec.signal.throwIfAborted();
      return container;
    };
    try {
      const main = await start(mainName, spec.image);
      const companion = spec.companion ? await start(`${mainName}-companion`, spec.companion) : null;
      const sandbox: Sandbox = new SupervisedSandbox(spec, main, companion, () => {
        this.sandboxes.delete(sandbox);
        this.background.add(this.remove(requested));
      });
      this.sandboxes.add(sandbox);
      return sandbox;
    } catch (error) {
      for (const container of started) container.hangUp();
      this.background.add(this.remove(requested));
      spec.signal.throwIfAborted();
      throw error;
    }
  }

  sweep(): Promise<number> {
    return sweepEngine(this.engine, this.owner);
  }

  async close(): Promise<void> {
    await Promise.all([...this.sandboxes].map((sandbox) => sandbox.close()));
    await this.background.finish();
  }

  /** What cannot be removed now, as when the engine is down, is left to a later sweep. */
  private async remove(containers: readonly Docker.ContainerCreateOptions[]): Promise<void> {
    await Promise.all(containers.flatMap(({ name }) => (name === undefined ? [] : this.cpus.remove(name))));
    for (const { name } of containers.toReversed()) if (name !== undefined) await removeContainer(this.engine, name);
    const volumes = containers.flatMap(({ HostConfig }) => HostConfig?.Mounts ?? []).map((mount) => mount.Source);
    await Promise.all([...new Set(volumes)].map((name) => removeVolume(this.engine, name)));
  }
}
