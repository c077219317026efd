import { expect, test } from 'vitest';
import { flawInPolicies } from '../../src-main/sandbox/kubernetes/network-probe.ts';
import { podManifest } from '../../src-main/sandbox/kubernetes/pod-manifest.ts';
import { accountIn } from '../../src-main/sandbox/supervision/account.ts';
import { builderStorage } from '../../src-main/trial/environment/builder.ts';
import { poolFor, poolsOf } from '../../src-main/sandbox/kubernetes/nodes.ts';
import { stopCauseOfContainer } from '../../src-main/sandbox/kubernetes/pod-status.ts';
import { engineSettingsSchema } from '../../src-main/sandbox/runners/engine-settings.ts';
import { smallSpec } from '../../src-main/sandbox/small-spec.ts';

// What the one-node rig of test/cluster/ cannot bring about.

const ended = (exitCode: number, reason = 'Error') => ({
  containerStatuses: [{ name: 'main', state: { terminated: { exitCode, reason } } }],
});
const evicted = (message: string) => ({ ...ended(137), reason: 'Evicted', message });

test.each([
  ['out-of-memory', ended(137, 'OOMKilled')],
  ['out-of-disk', evicted('Pod ephemeral local storage usage exceeds the total limit of containers 256Mi. ')],
  ['out-of-disk', evicted('Usage of EmptyDir volume "folder-0" exceeds the limit "1Gi". ')],
  ['expired', { ...ended(137), reason: 'DeadlineExceeded' }],
  ['crashed', ended(139)],
  [null, ended(137)],
  ['sandbox-lost', evicted('The node was low on resource: memory. ')],
  ['sandbox-lost', { ...ended(137, 'OOMKilled'), conditions: [{ type: 'DisruptionTarget', status: 'True' }] }],
  ['sandbox-lost', ended(0, 'OOMKilled')],
  ['sandbox-lost', ended(255, 'Unknown')],
])("a pod's end is %s for %j", (expected, status) => {
  const fate = () => {
    try {
      return stopCauseOfContainer({ status }, 'main');
    } catch (error) {
      return error.reason;
    }
  };
  expect(fate()).toBe(expected);
});

test('counts slots on the nodes that take sandboxes, and prefers real machines to emulation', () => {
  const node = (arch: string, cpu: string, memory: string, spec = {}) => ({
    metadata: { labels: { 'kubernetes.io/arch': arch } },
    spec,
    status: { nodeInfo: { operatingSystem: 'linux' }, allocatable: { cpu, memory, pods: '110' } },
  });
  const tainted = { taints: [{ key: 'control-plane', effect: 'NoSchedule' }] };
  const nodes = [
    node('amd64', '7910m', '64Gi'),
    node('amd64', '64', '256Gi', tainted),
    node('arm64', '64', '8388608Ki'),
  ];
  const { kubernetes } = engineSettingsSchema.parse({ kubernetes: { emulate: ['aarch64', 'riscv64'] } });
  const pools = poolsOf('c', kubernetes, nodes);
  expect(pools.all).toMatchObject([
    { name: 'c/x86_64', slots: 7, capacity: { cpus: expect.closeTo(7.91), memoryBytes: 64 * 2 ** 30 } },
    { name: 'c/aarch64', slots: 4 },
  ]);
  expect([poolFor(pools, kubernetes, 'aarch64').arch, poolFor(pools, kubernetes, 'riscv64').arch]).toEqual([
    'aarch64',
    'x86_64',
  ]);
});

test("GKE's taint on Arm nodes keeps no sandbox away", () => {
  const { kubernetes } = engineSettingsSchema.parse({});
  const node = {
    metadata: { labels: { 'kubernetes.io/arch': 'arm64' } },
    spec: { taints: [{ key: 'kubernetes.io/arch', value: 'arm64', effect: 'NoSchedule' }] },
    status: { nodeInfo: { operatingSystem: 'linux' }, allocatable: { cpu: '4', memory: '16Gi', pods: '110' } },
  };
  expect(poolFor(poolsOf('c', kubernetes, [node]), kubernetes, 'aarch64').nodes).toBe(1);
  const main = { reference: 'i', pullPolicy: 'Never', searchPath: '/bin' };
  const spec = smallSpec(null, null);
  const pod = podManifest({ name: 'p', owner: 'o', nodeArch: 'aarch64', spec, main, companion: null }, kubernetes);
  expect(pod.spec).toMatchObject({
    nodeSelector: { 'kubernetes.io/arch': 'arm64' },
    tolerations: [{ key: 'kubernetes.io/arch', operator: 'Exists' }],
  });
});

test('a policy that allows sandboxes anything is a hole, and one for other pods is none', () => {
  const denyAll = { spec: { podSelector: {}, policyTypes: ['Ingress', 'Egress'] } };
  const dns = (podSelector) => ({
    metadata: { name: 'dns' },
    spec: { podSelector, egress: [{ ports: [{ port: 53 }] }] },
  });
  expect(flawInPolicies([], 'o')).toContain('no deny-all');
  expect(flawInPolicies([denyAll, dns({ matchLabels: { app: 'web' } })], 'o')).toBeNull();
  expect(
    flawInPolicies([denyAll, dns({ matchExpressions: [{ key: 'app', operator: 'NotIn', values: ['web'] }] })], 'o'),
  ).toContain('dns');
});

test("a large build's pod asks for disk, and mounts its user's account", () => {
  const { kubernetes } = engineSettingsSchema.parse({});
  const storage = builderStorage({ memory_mb: 2048, disk_mb: 8192 });
  const spec = { ...storage, hasAccount: true, memoryBytes: 2 ** 31, cpus: 2, gpus: 0, lifetimeSeconds: 60 };
  const main = {
    reference: 'i',
    pullPolicy: 'Never',
    searchPath: '/bin',
    account: accountIn({ passwd: '', group: '' }),
  };
  const pod = podManifest({ name: 'p', owner: 'o', nodeArch: 'x86_64', spec, main, companion: null }, kubernetes);
  const [{ volumeMounts, resources, command }] = pod.spec.containers;
  const volumeAt = (path) =>
    pod.spec.volumes.find(({ name }) => name === volumeMounts.find((mount) => mount.mountPath === path).name);
  const media = ['/work', '/tmp', '/var/tmp', '/dev/shm'].map((path) => volumeAt(path).emptyDir.medium);
  expect(media).toEqual([undefined, undefined, undefined, 'Memory']);
  expect(resources.requests['ephemeral-storage']).toBe(String((8192 + 256) * 2 ** 20));
  // The node's own full disk must not look like a folder that the code has filled.
  expect(command.slice(-2)).toEqual(['124', '/dev/shm']);
  expect(volumeAt('/etc/passwd').downwardAPI.items[0].fieldRef.fieldPath).toContain("['patchcourt.passwd']");
  expect(pod.metadata.annotations['patchcourt.passwd']).toContain('nobody:x:65534:65534::/tmp:/bin/sh');
});
