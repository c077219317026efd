import type { V1LabelSelector, V1NetworkPolicy } from '@kubernetes/client-node';
import { DEBIAN_ARCHITECTURE, type ImageSource } from '../../model/index.ts';
import { probeImageSource } from '../images/debian.ts';
import { OWNER_LABEL } from '../ownership.ts';
import { shellScript } from '../shell-script.ts';
import { smallSpec } from '../small-spec.ts';
import { outputOf, type ClusterImages } from './cluster-images.ts';
import { ask, type Cluster } from './cluster.ts';
import type { Pool } from './nodes.ts';
import { DENIED_NETWORK } from './pod-manifest.ts';
import type { OpenPod } from './pods.ts';
import probe from './scripts/probe-network.sh?raw';

const PROBE = shellScript(probe);

function selects({ matchLabels = {}, matchExpressions = [] }: V1LabelSelector, labels: Map<string, string>): boolean {
  const holds = ({ key, operator, values = [] }: (typeof matchExpressions)[number]): boolean =>
    operator.endsWith('In')
      ? values.some((value) => value === labels.get(key)) === (operator === 'In')
      : labels.has(key) === (operator === 'Exists');
  return (
    Object.entries(matchLabels).every(([key, value]) => labels.get(key) === value) && matchExpressions.every(holds)
  );
}

/** Policies add up, so one that allows anything at all, even only DNS, is a hole that no probe would hit. */
export function flawInPolicies(policies: readonly V1NetworkPolicy[], owner: string): string | null {
  const labels = new Map(Object.entries({ ...DENIED_NETWORK, [OWNER_LABEL]: owner }));
  const applying = policies.filter(({ spec }) => selects(spec?.podSelector ?? {}, labels));
  const hole = applying.find(({ spec }) => spec?.egress?.length || spec?.ingress?.length);
  if (hole !== undefined) return `The NetworkPolicy ${hole.metadata?.name} allows sandboxes some traffic.`;
  const denies = (way: string): boolean => applying.some(({ spec }) => spec?.policyTypes?.includes(way));
  return denies('Ingress') && denies('Egress') ? null : 'The namespace has no deny-all NetworkPolicy for sandboxes.';
}

function listen({ sandbox }: OpenPod): Promise<unknown> {
  return new Promise((onStdout, reject) => {
    const limits = { timeoutSeconds: 600, outputLimitBytes: 1000 };
    sandbox.exec({ script: PROBE, onStdout, ...limits }).then(onStdout, reject);
  });
}

/** Any of Patchcourt's Debian images has Perl, so one that the nodes hold saves a pull. */
export function probeSource({ settings }: Cluster, { arch, images }: Pool): ImageSource {
  const pattern = new RegExp(`patchcourt/packages:\\w+-${DEBIAN_ARCHITECTURE[arch]}-\\w+$`);
  const held = settings.registry === null ? images.flatMap((name) => pattern.exec(name)?.[0] ?? []) : [];
  return probeImageSource(settings.probe_image ?? held[0] ?? null);
}

export interface ProbeOptions {
  cluster: Cluster;
  images: Pick<ClusterImages, 'prepare' | 'start'>;
  pool: Pool;
  owner: string;
  signal: AbortSignal;
}

/**
 * Null when sandboxes are cut off, and otherwise why they are not known to be. Only its own pods take part: two
 * without the policy's label, which must reach each other, and a sandbox, which must neither reach nor be reached.
 */
export async function probeNetwork({ cluster, images, pool, owner, signal }: ProbeOptions): Promise<string | null> {
  const request = cluster.networking.listNamespacedNetworkPolicy({ namespace: cluster.namespace });
  const flaw = flawInPolicies((await ask(cluster, 'list network policies', request)).items, owner);
  if (flaw !== null) return flaw;
  const source = probeSource(cluster, pool);
  const image = await images.prepare({ source, arch: pool.arch, signal, onProgress: () => undefined });
  const over = new AbortController();
  const spec = smallSpec(image, AbortSignal.any([signal, over.signal]));
  const starting = [images.start(spec, true), images.start(spec, true), images.start(spec)] as const;
  try {
    const [listener, caller, sandbox] = await Promise.all(starting);
    const reach = (from: OpenPod, to: OpenPod): Promise<string> => outputOf(from, PROBE, addressOf(to));
    await listen(listener);
    if ((await reach(caller, listener)) !== 'open') {
      return `Two pods without the policy cannot reach each other, or ${image.name} has no Perl, so nothing can be proved.`;
    }
    if ((await reach(sandbox, listener)) !== 'shut') {
      return 'The cluster does not enforce NetworkPolicy: a sandbox reached another pod.';
    }
    await listen(sandbox);
    const isShut = (await reach(caller, sandbox)) === 'shut';
    return isShut ? null : 'The cluster does not enforce NetworkPolicy: another pod reached a sandbox.';
  } finally {
    over.abort();
    await Promise.allSettled(starting);
  }
}

function addressOf({ pod }: OpenPod): string {
  return pod.status?.podIP ?? '';
}
