import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MIB } from '../../src-main/model/settings/limits.ts';
import { debianRecipe } from '../../src-main/sandbox/images/debian.ts';
import { KubernetesRunner } from '../../src-main/sandbox/kubernetes/kubernetes-runner.ts';
import { diagnose } from '../../src-main/sandbox/runners/doctor.ts';
import { openRunner } from '../../src-main/sandbox/runners/runners.ts';
import { closedAfterTest, imageRequest, openSandbox, startEndless } from '../sandbox/harness.ts';
import { C, MINIMAL } from '../support/engines/images.ts';
import { freePort, startServer } from '../support/engines/remote-engines.ts';
import { scratchFolder } from '../support/files/scratch.ts';
import { admin, clusterSettings, namespace, newOwner, openCluster, podsOf } from './support.ts';

const PATIENTLY = { timeout: 300_000, interval: 250 };

test("an eviction is the organizer's fault, even after an out-of-memory kill", async () => {
  const owner = newOwner();
  const { run } = await openSandbox(await closedAfterTest(openCluster(owner)));
  await run('tail /dev/zero');
  const { outcome } = await startEndless(run);
  const [{ metadata, spec }] = await podsOf(owner);
  expect(spec).toMatchObject({ automountServiceAccountToken: false, nodeSelector: { 'kubernetes.io/arch': 'amd64' } });
  await admin.createNamespacedPodEviction({
    namespace,
    name: metadata.name,
    body: { metadata: { name: metadata.name } },
  });
  expect(await outcome).toMatchObject({ name: 'OrganizerFault', reason: 'sandbox-lost' });
});

test('says why an image cannot be had, an architecture has no node, or a pod has no place', async () => {
  const owner = newOwner();
  const runner = await closedAfterTest(openCluster(owner, { emulate: [], schedule_seconds: 3 }));
  const fault = (reason: string, words: string) => ({ reason, message: expect.stringContaining(words) });
  const absent = runner.prepareImage(imageRequest({ kind: 'packages', packages: ['absent'] }));
  await expect(absent).rejects.toMatchObject(fault('image-not-pushed', 'images push'));
  const foreign = runner.prepareImage(imageRequest({ kind: 'packages', packages: C }, 'aarch64'));
  await expect(foreign).rejects.toMatchObject(fault('no-emulator', 'no aarch64 node'));
  await expect(openSandbox(runner, { gpus: 1 })).rejects.toMatchObject(
    fault('unschedulable', 'Insufficient nvidia.com/gpu'),
  );
  await runner.close();
  expect(await podsOf(owner)).toEqual([]);
});

test('pulls from the registry, and runs by digest from then on', async () => {
  const [owner, port] = [newOwner(), await freePort()];
  const server = await startServer('test/rig/registry.sh', [scratchFolder(), String(port)], 'listening on');
  onTestFinished(() => void server.kill());
  const [registry, { tag }] = [`127.0.0.1:${port}/cup`, debianRecipe(MINIMAL, 'riscv64')];
  const runner = await closedAfterTest(openCluster(owner, { registry }));
  const request = imageRequest({ kind: 'packages', packages: MINIMAL }, 'riscv64');
  await expect(runner.prepareImage(request)).rejects.toMatchObject({ reason: 'image-not-pushed' });
  // The rig's Docker engine cannot reach this network, so the node's own copy is pushed.
  const push = ['-n', 'k8s.io', 'images', 'push', '--plain-http', `${registry}/${tag}`, `docker.io/${tag}`];
  await promisify(execFile)('ctr', ['-a', `${process.env.RIG_CLUSTER}/containerd.sock`, ...push]);
  const image = await runner.prepareImage(request);
  const { run } = await openSandbox(runner, { image });
  expect((await run('uname -m; echo >/root/.termination-log || echo refused')).stdout).toBe('riscv64\nrefused\n');
  const [{ spec }] = await podsOf(owner);
  expect(spec.containers[0].image).toBe(`${registry}/patchcourt/packages@${image.id}`);
});

test("a pod queues behind the judge's own without limit, and says why", async () => {
  const runner = await closedAfterTest(openCluster(newOwner(), { schedule_seconds: 1 }));
  const [node] = (await admin.listNode()).items;
  const mostOfNode = { memoryBytes: parseInt(node.status.allocatable.memory) * 1024 * 0.6, cpus: 0.5 };
  const first = await openSandbox(runner, mostOfNode);
  const onWait = vi.fn();
  const second = openSandbox(runner, { ...mostOfNode, onWait });
  await vi.waitFor(
    () => expect(onWait).toHaveBeenCalledWith(expect.stringContaining('Insufficient memory')),
    PATIENTLY,
  );
  await first.run('sleep 3');
  await first.sandbox.close();
  expect((await (await second).run('true')).exitCode).toBe(0);
});

test("a feedback build does not wait for its agent's CPUs", async () => {
  const runner = await closedAfterTest(openCluster());
  const [node] = (await admin.listNode()).items;
  const cpus = Number(node.status.allocatable.cpu) * 0.6;
  await openSandbox(runner, { cpus });
  const { run } = await openSandbox(runner, { cpus, borrowsCpus: true });
  expect((await run('true')).exitCode).toBe(0);
});

test('kills code that keeps more processes than it may', async () => {
  const { run, sandbox } = await openSandbox(await closedAfterTest(openCluster()), {
    processes: 8,
    memoryBytes: 128 * MIB,
  });
  expect(await run('for i in $(seq 40); do sleep 600 & done; wait')).toMatchObject({ ending: 'exited', exitCode: 137 });
  expect((await sandbox.measure()).processLimitHits).toBeGreaterThan(0);
});

test("a killed judge's pod ends by itself, and the next judge removes it", async () => {
  const owner = newOwner();
  const judge = spawn(
    process.execPath,
    ['--import', './scripts/source-loader.mjs', 'test/cluster/doomed-judge.ts', owner],
    {
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  await once(judge.stdout, 'data');
  judge.kill('SIGKILL');
  await once(judge, 'close');
  await vi.waitFor(
    async () => expect(await podsOf(owner)).toMatchObject([{ status: { phase: 'Succeeded' } }]),
    PATIENTLY,
  );
  expect([await (await openCluster()).sweep(), await (await openCluster(owner)).sweep()]).toEqual([0, 1]);
  expect(await podsOf(owner)).toEqual([]);
});

test('the doctor finds that the policy is not enforced, and nothing is judged unless that is allowed', async () => {
  const settings = clusterSettings();
  const words = expect.stringContaining('a sandbox reached another pod');
  expect(await diagnose({ runner: 'kubernetes', settings })).toContainEqual(
    expect.objectContaining({ id: 'network-policy', status: 'problem', detail: words }),
  );
  await expect(openRunner('kubernetes', { owner: newOwner(), settings })).rejects.toMatchObject({ message: words });
  expect(await podsOf('doctor')).toEqual([]);
});

test('the probe is content once the traffic of labelled pods is really dropped', async () => {
  const runner = await KubernetesRunner.connect(clusterSettings().kubernetes, newOwner());
  onTestFinished(() => runner.close());
  // Stands in for a network plugin, within the rig's own network namespace.
  const start = runner.images.start.bind(runner.images);
  vi.spyOn(runner.images, 'start').mockImplementation(async (...args) => {
    const opened = await start(...args);
    if (opened.pod.metadata.labels['patchcourt.network'] !== 'denied') return opened;
    const rule = ['from', opened.pod.status.podIP, 'blackhole'];
    execFileSync('ip', ['rule', 'add', ...rule]);
    onTestFinished(() => void execFileSync('ip', ['rule', 'delete', ...rule]));
    return opened;
  });
  expect(await runner.probeNetwork()).toBeNull();
  expect(runner.enforces).toContain('network');
});
