import { availableParallelism } from 'node:os';
import { expect, test } from 'vitest';
import { CpuShares } from '../../../src-main/sandbox/docker/cpu-shares.ts';
import { describeDocker, openTestDocker } from '../../support/engines/engines.ts';
import { closedAfterTest, openSandbox } from '../harness.ts';

test('the others keep off reserved CPUs, unless that would crowd them', async () => {
  const pinned = new Map<string, readonly number[]>();
  const shares = new CpuShares(4, (name, cpus) => Promise.resolve(pinned.set(name, cpus)));
  await shares.add('build', { cpus: 2 });
  expect(pinned.size).toBe(0);
  await shares.add('agent', { cpus: 1.5, ownCpus: true });
  expect(pinned.get('agent')).toHaveLength(2);
  expect([...pinned.values()].flat().sort()).toEqual([0, 1, 2, 3]);
  await shares.add('too large', { cpus: 3, ownCpus: true });
  expect(pinned.get('build')).toHaveLength(4);
  await shares.remove('too large');
  expect(pinned.get('build')).toHaveLength(2);
  await shares.remove('agent');
  expect(pinned.get('build')).toHaveLength(4);
});

test("on a full engine, an agent's companion and feedback build stay on its CPUs", async () => {
  const pinned = new Map<string, readonly number[]>();
  const shares = new CpuShares(2, (name, cpus) => Promise.resolve(pinned.set(name, cpus)));
  for (const slot of 'ab') {
    await shares.add(`agent ${slot}`, { cpus: 1, ownCpus: true, slot });
    await shares.add(`companion ${slot}`, { cpus: 0, slot });
    await shares.add(`feedback ${slot}`, { cpus: 1, slot });
  }
  expect([...pinned.get('agent a'), ...pinned.get('agent b')].sort()).toEqual([0, 1]);
  for (const slot of 'ab') {
    const own = pinned.get(`agent ${slot}`);
    expect([pinned.get(`companion ${slot}`), pinned.get(`feedback ${slot}`)]).toEqual([own, own]);
  }
});

describeDocker('CPUs of its own', () => {
  test.skipIf(availableParallelism() < 2)('are closed to a running neighbour, whose limits stay', async () => {
    const runner = await closedAfterTest(openTestDocker());
    const neighbour = await openSandbox(runner);
    const limits =
      'cd /sys/fs/cgroup; cat memory.max pids.max cpu.max memory/*limit_in_bytes pids/pids.max cpu/*quota_us';
    const before = await neighbour.run(limits);
    const agent = await openSandbox(runner, { ownCpus: true });
    const cpu = (await agent.run('taskset -cp $$')).stdout.split(': ')[1].trim();
    expect(cpu).toMatch(/^\d+$/);
    expect((await neighbour.run(`taskset -c ${cpu} true`)).exitCode).toBe(1);
    expect(before.stdout).toContain(String(neighbour.spec.memoryBytes));
    expect((await neighbour.run(limits)).stdout).toBe(before.stdout);
  });
});
