import { CoreV1Api, KubeConfig, NetworkingV1Api } from '@kubernetes/client-node';
import { z } from 'zod';
import { LATE, messageOf, OrganizerFault, within } from '../../lib/index.ts';
import type { KubernetesSettings } from '../runners/engine-settings.ts';

const ANSWER_SECONDS = 60;
const DEFAULT_NAMESPACE = 'patchcourt';
// What the client makes up when it finds no kubeconfig.
const INVENTED_CONTEXT = 'loaded-context';
const refusalSchema = z.object({ code: z.int().min(100), body: z.unknown() });
const statusSchema = z.object({ message: z.string() });

export interface Cluster {
  /** As shown to people, and stored with results. */
  name: string;
  namespace: string;
  config: KubeConfig;
  core: CoreV1Api;
  networking: NetworkingV1Api;
  settings: KubernetesSettings;
}

/** The HTTP status of the cluster's refusal. Null when it did not answer at all. */
export function statusOf(error: unknown): number | null {
  return error instanceof OrganizerFault ? statusOf(error.cause) : (refusalSchema.safeParse(error).data?.code ?? null);
}

function refusalOf(error: unknown): string {
  const body = refusalSchema.safeParse(error).data?.body;
  try {
    return statusSchema.parse(typeof body === 'string' ? JSON.parse(body) : body).message;
  } catch {
    return `status ${statusOf(error)}`;
  }
}

function clusterDown({ name }: Cluster, cause: unknown): OrganizerFault {
  const message = `The cluster ${name} does not answer: ${messageOf(cause)}. Check your connection and your kubeconfig.`;
  return new OrganizerFault('engine-down', message, { cause });
}

/** Bounds a request in time, and turns its failure into a fault. `action` completes "would not ...". */
export async function ask<Value>(cluster: Cluster, action: string, request: Promise<Value>): Promise<Value> {
  const answer = await within(ANSWER_SECONDS, request).catch((cause: unknown) => {
    if (statusOf(cause) === null) throw clusterDown(cluster, cause);
    const refusal = refusalOf(cause);
    const lacksRight = /cannot \w+ resource|Unauthorized|namespaces ".*" not found/.test(refusal);
    const cure = lacksRight ? " Apply Patchcourt's manifests, and check your credentials." : '';
    throw new OrganizerFault('engine-error', `The cluster would not ${action}: ${refusal}.${cure}`, { cause });
  });
  if (answer === LATE) throw clusterDown(cluster, `no reply in ${ANSWER_SECONDS} s`);
  return answer;
}

/** For `catch`: a thing that the cluster does not have is null. */
export function nullIfMissing(error: unknown): null {
  if (statusOf(error) === 404) return null;
  throw error;
}

/** Reads the user's kubeconfig. Nothing is sent yet. */
export function findCluster(settings: KubernetesSettings): Cluster {
  const config = new KubeConfig();
  const unusable = (cause: string, cure: string): OrganizerFault =>
    new OrganizerFault('engine-down', `${cause} ${cure}`);
  try {
    config.loadFromDefault();
  } catch (error) {
    // A parser's message goes on to quote the file, which holds keys.
    throw unusable(
      `Your kubeconfig cannot be read: ${messageOf(error).split('\n')[0]}.`,
      'Mend it, or set KUBECONFIG.',
    );
  }
  if (config.getCurrentContext() === INVENTED_CONTEXT) {
    throw unusable('There is no kubeconfig.', 'Put one in ~/.kube/config, or set KUBECONFIG.');
  }
  const context = settings.context ?? config.getCurrentContext();
  config.setCurrentContext(context);
  if (config.getCurrentCluster() === null) {
    const known = config.getContexts().map(({ name }) => name);
    throw unusable(`Your kubeconfig has no context "${context ?? ''}".`, `Choose one of: ${known.join(', ')}.`);
  }
  const namespace = settings.namespace ?? config.getContextObject(context)?.namespace ?? DEFAULT_NAMESPACE;
  const [core, networking] = [config.makeApiClient(CoreV1Api), config.makeApiClient(NetworkingV1Api)];
  return { name: `kubernetes://${context}/${namespace}`, namespace, config, core, networking, settings };
}
