import { quantityToScalar } from '@kubernetes/client-node/dist/util.js';
import type { V1Node } from '@kubernetes/client-node';
import { OrganizerFault } from '../../lib/index.ts';
import { ARCHITECTURES, parseArchitecture, type Architecture } from '../../model/index.ts';
import type { KubernetesSettings } from '../runners/engine-settings.ts';
import type { EngineSlots } from '../sandbox.ts';
import { slotsIn } from '../supervision/confinement.ts';
import { ask, statusOf, type Cluster } from './cluster.ts';

export const ARCHITECTURE_LABEL = 'kubernetes.io/arch';
const UNCOUNTED_SLOTS = 8;

/** The nodes of one architecture, which have a queue of their own. */
export interface Pool extends EngineSlots {
  arch: Architecture;
  /** Zero also where nodes may not be listed. */
  nodes: number;
  /** The names of the images that its nodes are known to hold. */
  images: string[];
}

export interface Pools {
  main: Pool;
  all: Pool[];
}

/** The keys of the taints that sandboxes put up with. GKE taints Arm nodes, and a pod always names its architecture. */
export function toleratedTaints({ tolerate }: KubernetesSettings): string[] {
  return [...new Set([...tolerate, ARCHITECTURE_LABEL])];
}

function takesSandboxes({ metadata, spec, status }: V1Node, settings: KubernetesSettings): boolean {
  const repels = spec?.taints?.some(
    ({ key, effect }) => effect !== 'PreferNoSchedule' && !toleratedTaints(settings).includes(key),
  );
  const isSelected = Object.entries(settings.node_selector).every(([key, value]) => metadata?.labels?.[key] === value);
  return isSelected && !repels && !spec?.unschedulable && status?.nodeInfo?.operatingSystem === 'linux';
}

function amountOn(nodes: readonly V1Node[], name: string): number {
  return nodes.reduce((sum, { status }) => sum + Number(quantityToScalar(status?.allocatable?.[name] ?? '0')), 0);
}

function slotsOn(node: V1Node): number {
  return Math.min(slotsIn(amountOn([node], 'cpu'), amountOn([node], 'memory')), amountOn([node], 'pods'));
}

export function poolsOf(name: string, settings: KubernetesSettings, listed: readonly V1Node[]): Pools {
  const usable = listed.filter((node) => takesSandboxes(node, settings));
  const poolOf = (arch: Architecture): Pool => {
    const nodes = usable.filter(
      ({ metadata }) => parseArchitecture(metadata?.labels?.[ARCHITECTURE_LABEL] ?? '') === arch,
    );
    const counted = nodes.length === 0 ? UNCOUNTED_SLOTS : nodes.reduce((sum, node) => sum + slotsOn(node), 0);
    const capacity = { cpus: amountOn(nodes, 'cpu'), memoryBytes: amountOn(nodes, 'memory') };
    const images = nodes.flatMap(({ status }) => status?.images ?? []).flatMap(({ names }) => names ?? []);
    return {
      name: `${name}/${arch}`,
      arch,
      slots: settings.slots ?? Math.max(1, counted),
      ...(settings.slots === null && nodes.length > 0 && { capacity }),
      nodes: nodes.length,
      images,
    };
  };
  const present = ARCHITECTURES.map(poolOf).filter(({ nodes }) => nodes > 0);
  const main = poolOf(settings.arch ?? present[0]?.arch ?? 'x86_64');
  // If no nodes can be listed, assume that every architecture has some. If `slots` is set, an autoscaler may add nodes.
  const isOpen = (arch: Architecture): boolean =>
    (listed.length === 0 || settings.slots !== null) && !settings.emulate.includes(arch);
  const others = ARCHITECTURES.map(poolOf).filter(
    ({ arch, nodes }) => arch !== main.arch && (nodes > 0 || isOpen(arch)),
  );
  return { main, all: [main, ...others] };
}

export async function findPools(cluster: Cluster): Promise<Pools> {
  const nodes = await ask(cluster, 'list its nodes', cluster.core.listNode()).catch((error: unknown) => {
    if (statusOf(error) === 403) return { items: [] };
    throw error;
  });
  return poolsOf(cluster.name, cluster.settings, nodes.items);
}

/** Real machines come first, and emulation only where the user allows it. */
export function poolFor({ main, all }: Pools, { emulate }: KubernetesSettings, arch: Architecture): Pool {
  const native = all.find((pool) => pool.arch === arch);
  if (native !== undefined) return native;
  if (emulate.includes(arch)) return main;
  const cure = `Add such a node, or allow emulation with \`patchcourt engines cluster --emulate ${arch}\`.`;
  throw new OrganizerFault('no-emulator', `The cluster has no ${arch} node that takes sandboxes. ${cure}`);
}
