import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { Background, hashValue, messageOf, OrganizerFault } from '../../lib/index.ts';
import { DiskWatch } from '../disk/disk-watch.ts';
import { judgeState, ownLabels, parseLabels } from '../ownership.ts';
import type { Image, ImageRequest, Runner, Sandbox, SandboxSpec } from '../sandbox.ts';
import { HostSandbox } from './host-sandbox.ts';
import { killMarked } from './strays.ts';
import { hostImage } from './tools.ts';

const CPUS = availableParallelism();
const LABELS_FILE = 'labels.json';

async function removeSandbox(folder: string): Promise<void> {
  await killMarked(`${basename(folder)}.`);
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 2 });
  // Builds leave folders that even their owner may not write to.
  await remove().catch(() => promisify(execFile)('chmod', ['-R', 'u+rwx', folder]).then(remove));
}

/** Runs everything as the user, in a temporary folder, with no isolation. */
export class HostRunner implements Runner {
  readonly kind = 'host';
  // Memory has no limit here, so a case's `memory_mb` reserves none.
  readonly engines = [{ name: 'host', slots: CPUS, capacity: { cpus: CPUS, memoryBytes: Infinity } }];
  readonly enforces = [];
  private readonly owner: string;
  private readonly prefix: string;
  private readonly images = new Map<string, Promise<Image>>();
  private readonly sandboxes = new Set<Sandbox>();
  private readonly background = new Background();

  constructor(owner: string) {
    this.owner = owner;
    this.prefix = `patchcourt-${hashValue(owner).slice(0, 12)}-`;
  }

  /** Cases that start together share one search for the tools. A search that failed is made again. */
  prepareImage({ source, arch }: Pick<ImageRequest, 'source' | 'arch'>): Promise<Image> {
    const key = hashValue([source, arch]);
    const image = this.images.get(key) ?? hostImage({ source, arch });
    this.images.set(key, image);
    image.catch(() => this.images.delete(key));
    return image;
  }

  /** There is never anything to build, so a refusal too comes at once. */
  hasImage(): Promise<boolean> {
    return Promise.resolve(true);
  }

  async open(spec: SandboxSpec): Promise<Sandbox> {
    return DiskWatch.around(await this.makeSandbox(spec), spec.disk);
  }

  async sweep(): Promise<number> {
    let swept = 0;
    for (const name of await readdir(tmpdir())) {
      if (!name.startsWith(this.prefix)) continue;
      const labels = parseLabels(await readFile(join(tmpdir(), name, LABELS_FILE), 'utf8').catch(() => ''));
      if (labels === null || judgeState(labels) !== 'dead') continue;
      await removeSandbox(join(tmpdir(), name));
      swept++;
    }
    return swept;
  }

  async close(): Promise<void> {
    await Promise.all([...this.sandboxes].map((sandbox) => sandbox.close()));
    await this.background.finish();
  }

  private async makeSandbox(spec: SandboxSpec): Promise<Sandbox> {
    spec.signal.throwIfAborted();
    try {
      const folder = await mkdtemp(join(await realpath(tmpdir()), this.prefix));
      const sandbox: Sandbox = new HostSandbox(folder, spec, () => {
        this.sandboxes.delete(sandbox);
        this.background.add(removeSandbox(folder));
      });
      this.sandboxes.add(sandbox);
      await writeFile(join(folder, LABELS_FILE), JSON.stringify(ownLabels(this.owner)));
      for (const { path } of [{ path: '/tmp' }, ...spec.folders]) await mkdir(sandbox.path(path), { recursive: true });
      return sandbox;
    } catch (cause) {
      spec.signal.throwIfAborted();
      const message = `No working folder could be made: ${messageOf(cause)}. Make room in ${tmpdir()}, or set TMPDIR.`;
      throw new OrganizerFault('engine-error', message, { cause });
    }
  }
}
