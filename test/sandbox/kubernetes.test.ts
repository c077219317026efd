import { expect, test } from 'vitest';
import { flawInPolicies } from '../../src-main/sandbox/kubernetes/network-probe.ts';
import { poolFor, poolsOf } from '../../src-main/sandbox/kubernetes/nodes.ts';
import { stopCauseOfContainer } from '../../src-main/sandbox/kubernetes/pod-status.ts';
import { engineSettingsSchema } from '../../src-main/sandbox/runners/engine-settings.ts';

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
    { name: 'c/x86_64', slots: 7 },
    { name: 'c/aarch64', slots: 4 },
  ]);
  expect([poolFor(pools, kubernetes, 'aarch64').arch, poolFor(pools, kubernetes, 'riscv64').arch]).toEqual([
    'aarch64',
    'x86_64',
  ]);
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
