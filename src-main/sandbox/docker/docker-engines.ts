import { homedir } from 'node:os';
import { ARCHITECTURES, type Architecture } from '../../model/index.ts';
import type { DockerChoice, EngineSettings } from '../runners/engine-settings.ts';
import type { Enforceable, EngineSlots, Image, ImageRequest, Runner, Sandbox, SandboxSpec } from '../sandbox.ts';
import { connectEngine, type Engine } from './connection/engine.ts';
import { refuseConfinedSnap } from './connection/snap.ts';
import { DockerRunner } from './docker-runner.ts';
import { requireLimits } from './required-limits.ts';

export function connectChosen({ docker_host, tls_folder, ssh_config }: DockerChoice): Promise<Engine> {
  const machine = { env: process.env, platform: process.platform, home: homedir() };
  return connectEngine({ ...machine, setting: docker_host, tlsFolder: tls_folder, sshConfig: ssh_config });
}

/** The architectures that the user has given an engine of their own. */
export function ownEngines({ architectures }: EngineSettings): [Architecture, DockerChoice][] {
  return ARCHITECTURES.flatMap((arch) => {
    const choice = architectures[arch];
    return choice === undefined ? [] : [[arch, choice]];
  });
}

/** Several engines as one runner. An image is made on its architecture's engine, and sandboxes follow their image. */
class DockerEngines implements Runner {
  readonly kind = 'docker';
  readonly engines: readonly EngineSlots[];
  readonly enforces: readonly Enforceable[];
  private readonly main: Runner;
  private readonly byArch: ReadonlyMap<Architecture | null, Runner>;
  private readonly all: Runner[];

  constructor(main: Runner, byArch: ReadonlyMap<Architecture, Runner>) {
    this.main = main;
    this.byArch = byArch;
    this.all = [...new Set([main, ...byArch.values()])];
    this.engines = this.all.flatMap((runner) => runner.engines);
    this.enforces = main.enforces.filter((limit) => this.all.every((runner) => runner.enforces.includes(limit)));
  }

  prepareImage(request: ImageRequest): Promise<Image> {
    return (this.byArch.get(request.arch) ?? this.main).prepareImage(request);
  }

  hasImage(request: Pick<ImageRequest, 'source' | 'arch'>): Promise<boolean> {
    return (this.byArch.get(request.arch) ?? this.main).hasImage(request);
  }

  open(spec: SandboxSpec): Promise<Sandbox> {
    return (this.all.find(({ engines }) => engines[0]?.name === spec.image.engine) ?? this.main).open(spec);
  }

  async sweep(): Promise<number> {
    return (await Promise.all(this.all.map((runner) => runner.sweep()))).reduce((sum, count) => sum + count, 0);
  }

  async close(): Promise<void> {
    await Promise.all(this.all.map((runner) => runner.close()));
  }
}

/** An engine that does not answer is an error: its cases never move to an emulator unasked. */
export async function openDockerEngines(
  settings: EngineSettings,
  owner: string,
  cpusPerSlot?: number,
): Promise<Runner> {
  const byAddress = new Map<string, Runner>();
  const open = async (choice: DockerChoice): Promise<Runner> => {
    const engine = await connectChosen(choice);
    refuseConfinedSnap(engine);
    requireLimits(engine);
    const runner = byAddress.get(engine.address) ?? new DockerRunner(engine, owner, choice.slots, cpusPerSlot);
    byAddress.set(engine.address, runner);
    return runner;
  };
  const main = await open(settings);
  const byArch = new Map<Architecture, Runner>();
  for (const [arch, choice] of ownEngines(settings)) byArch.set(arch, await open(choice));
  return new DockerEngines(main, byArch);
}
