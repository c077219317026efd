import type { V1Container, V1Pod, V1PodSpec } from '@kubernetes/client-node';
import { DEBIAN_ARCHITECTURE, MIB, type Architecture } from '../../model/index.ts';
import { OWNER_LABEL, ownLabels } from '../ownership.ts';
import type { KubernetesSettings } from '../runners/engine-settings.ts';
import type { SandboxSpec } from '../sandbox.ts';
import { shellScript } from '../shell-script.ts';
import { loginVariables, type Account } from '../supervision/account.ts';
import { environmentOf, memoryBytesOf, UID, type Role } from '../supervision/confinement.ts';
import { SUPERVISOR_SCRIPT, supervisorArguments } from '../supervision/supervisor.ts';
import { ARCHITECTURE_LABEL, toleratedTaints } from './nodes.ts';
import { accountAnnotations, podVolumes, volumeMounts } from './pod-volumes.ts';
import startSupervisor from './scripts/start-supervisor.sh?raw';

/** What deploy/network-policy.yaml selects. */
export const DENIED_NETWORK = { 'patchcourt.network': 'denied' };
/** The cluster's deadline also runs while an image is pulled, so it is this much longer than the judge's. */
const START_SECONDS = 1800;
// Room for the containers' logs.
const LOG_BYTES = 256 * MIB;
const COMPANION_CPUS = { requests: '100m', limits: '1' };

const START_SUPERVISOR = shellScript(startSupervisor);

export interface PodImage {
  reference: string;
  pullPolicy: 'Always' | 'IfNotPresent' | 'Never';
  /** Null until a first pod has shown it. */
  searchPath: string | null;
  /** Absent until then too. */
  account?: Account;
}

export interface PodPlan {
  name: string;
  owner: string;
  nodeArch: Architecture;
  spec: SandboxSpec;
  main: PodImage;
  companion: PodImage | null;
  /** Reserves no CPU, for a sandbox that may borrow some and found none free. */
  isSqueezedIn?: boolean;
  /** Only for the network probe's control. */
  keepsNetwork?: boolean;
}

// Kubernetes expands $(NAME) and $$ in commands and variables.
const literal = (text: string): string => text.replaceAll('$', () => '$$');

function accountOf({ spec, main }: PodPlan, role: Role): Account | undefined {
  return spec.hasAccount && role === 'main' ? main.account : undefined;
}

function container(plan: PodPlan, role: Role, image: PodImage, settings: KubernetesSettings): V1Container {
  const { spec, isSqueezedIn } = plan;
  const main = role === 'main';
  const account = accountOf(plan, role);
  const cpu = `${Math.max(10, Math.round(spec.cpus * 1000))}m`;
  const amounts = {
    memory: String(memoryBytesOf(spec, role)),
    'ephemeral-storage': String(LOG_BYTES + (spec.disk?.sizeBytes ?? 0)),
    ...(main && spec.gpus > 0 && { [settings.gpu_resource]: String(spec.gpus) }),
  };
  return {
    name: role,
    image: image.reference,
    imagePullPolicy: image.pullPolicy,
    command: ['sh', '-c', START_SUPERVISOR, SUPERVISOR_SCRIPT, ...supervisorArguments(spec)].map(literal),
    env: Object.entries({
      ...environmentOf(spec, role, image.searchPath ?? ''),
      ...(account && loginVariables(account.name)),
    })
      .filter(([name]) => name !== 'PATH' || image.searchPath !== null)
      .map(([name, value]) => ({ name, value: literal(value) })),
    workingDir: '/',
    stdin: true,
    stdinOnce: true,
    // This file is on the node's disk, has no limit and is writable by all, so it goes where the code cannot reach.
    terminationMessagePath: '/root/.termination-log',
    resources: {
      requests: { ...amounts, cpu: isSqueezedIn ? '0' : main ? cpu : COMPANION_CPUS.requests },
      limits: { ...amounts, cpu: main ? cpu : COMPANION_CPUS.limits },
    },
    volumeMounts: volumeMounts(spec, role, account),
    securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ['ALL'] } },
  };
}

function placement({ nodeArch, spec }: PodPlan, settings: KubernetesSettings): Partial<V1PodSpec> {
  const taints = [...toleratedTaints(settings), ...(spec.gpus > 0 ? [settings.gpu_resource] : [])];
  return {
    nodeSelector: {
      ...settings.node_selector,
      'kubernetes.io/os': 'linux',
      [ARCHITECTURE_LABEL]: DEBIAN_ARCHITECTURE[nodeArch],
    },
    tolerations: taints.map((key) => ({ key, operator: 'Exists' })),
    ...(settings.runtime_class !== null && { runtimeClassName: settings.runtime_class }),
    ...(settings.pull_secret !== null && { imagePullSecrets: [{ name: settings.pull_secret }] }),
  };
}

export function podManifest(plan: PodPlan, settings: KubernetesSettings): V1Pod {
  const { name, owner, spec, main, companion, keepsNetwork } = plan;
  const containers = [container(plan, 'main', main, settings)];
  if (companion !== null) containers.push(container(plan, 'companion', companion, settings));
  const account = accountOf(plan, 'main');
  return {
    metadata: {
      name,
      labels: { [OWNER_LABEL]: owner, ...(!keepsNetwork && DENIED_NETWORK) },
      annotations: {
        ...ownLabels(owner),
        ...accountAnnotations(account),
        'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false',
      },
    },
    spec: {
      ...placement(plan, settings),
      containers,
      volumes: podVolumes(
        spec,
        containers.map(({ name: role }) => role),
        account,
      ),
      restartPolicy: 'Never',
      activeDeadlineSeconds: Math.min(Math.ceil(spec.lifetimeSeconds) + START_SECONDS, 2 ** 31 - 1),
      terminationGracePeriodSeconds: 1,
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      hostname: 'localhost',
      // So that a look-up fails at once, as it does with no network at all.
      dnsPolicy: 'None',
      dnsConfig: { nameservers: ['127.0.0.1'] },
      securityContext: {
        runAsNonRoot: true,
        runAsUser: UID,
        runAsGroup: UID,
        seccompProfile: { type: 'RuntimeDefault' },
      },
    },
  };
}
