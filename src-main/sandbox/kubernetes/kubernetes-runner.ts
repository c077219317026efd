import { setMaxListeners } from 'node:events';
import { OrganizerFault } from '../../lib/index.ts';
import type { KubernetesSettings } from '../runners/engine-settings.ts';
import type { Enforceable, EngineSlots, Image, ImageRequest, Runner, Sandbox, SandboxSpec } from '../sandbox.ts';
import { ClusterImages } from './cluster-images.ts';
import { findCluster, type Cluster } from './cluster.ts';
import { probeNetwork } from './network-probe.ts';
import { findPools, type Pools } from './nodes.ts';
import { Pods } from './pods.ts';

export const NETWORK_CURE =
  "Apply Patchcourt's manifests on a cluster whose network plugin enforces them, such as Calico or Cilium. To judge anyway, pass --allow-unenforced-network.";

export class KubernetesRunner implements Runner {
  readonly kind = 'kubernetes';
  readonly engines: readonly EngineSlots[];
  readonly enforces: Enforceable[] = ['filesystem', 'memory', 'cpu', 'processes', 'disk'];
  readonly cluster: Cluster;
  readonly pools: Pools;
  readonly images: ClusterImages;
  private readonly owner: string;
  private readonly pods: Pods;
  private readonly closing = new AbortController();

  private constructor(cluster: Cluster, pools: Pools, owner: string) {
    this.cluster = cluster;
    this.pools = pools;
    this.owner = owner;
    this.engines = pools.all.map(({ name, slots, capacity }) => ({ name, slots, capacity }));
    this.pods = new Pods(cluster, owner);
    this.images = new ClusterImages(this.pods, pools, this.closing.signal);
    setMaxListeners(0, this.closing.signal);
  }

  static async connect(settings: KubernetesSettings, owner: string): Promise<KubernetesRunner> {
    const cluster = findCluster(settings);
    return new KubernetesRunner(cluster, await findPools(cluster), owner);
  }

  /** Null when sandboxes are cut off from the network, and otherwise why they are not known to be. */
  async probeNetwork(signal: AbortSignal = this.closing.signal): Promise<string | null> {
    const { cluster, images, pools, owner } = this;
    const flaw = await probeNetwork({ cluster, images, pool: pools.main, owner, signal }).catch((error: unknown) => {
      if (!(error instanceof OrganizerFault)) throw error;
      return `It is not known whether the cluster enforces NetworkPolicy. ${error.message}`;
    });
    if (flaw === null) this.enforces.push('network');
    return flaw;
  }

  prepareImage(request: ImageRequest): Promise<Image> {
    return this.images.prepare(request);
  }

  hasImage(request: Pick<ImageRequest, 'source' | 'arch'>): Promise<boolean> {
    return Promise.resolve(request).then((wanted) => this.images.has(wanted));
  }

  async open(spec: SandboxSpec): Promise<Sandbox> {
    return (await this.images.start(spec)).sandbox;
  }

  sweep(): Promise<number> {
    return this.pods.sweep();
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.pods.close();
  }
}

export async function openKubernetes(
  settings: KubernetesSettings,
  { owner, allowUnenforcedNetwork, signal }: { owner: string; allowUnenforcedNetwork?: boolean; signal?: AbortSignal },
): Promise<Runner> {
  const runner = await KubernetesRunner.connect(settings, owner);
  if (allowUnenforcedNetwork || settings.allow_unenforced_network) return runner;
  try {
    // A dead judge's pods may hold the room that the probe needs.
    await runner.sweep();
    const flaw = await runner.probeNetwork(signal);
    if (flaw !== null) throw new OrganizerFault('network-unenforced', `${flaw} ${NETWORK_CURE}`);
    return runner;
  } catch (error) {
    await runner.close();
    if (signal?.aborted)
      throw new OrganizerFault('cancelled', "Stopped while the cluster's network was being checked.");
    throw error;
  }
}
