import { randomUUID } from 'node:crypto';
import Docker from 'dockerode';
import { expect, test } from 'vitest';
import { SparePool } from '../../../src-main/sandbox/docker/spare-pool.ts';
import { OWNER_LABEL } from '../../../src-main/sandbox/ownership.ts';
import { describeDocker, openTestDocker } from '../../support/engines/engines.ts';
import { closedAfterTest, openSandbox } from '../harness.ts';

test('a spare serves once, never serves another key, and is not pushed out by others', async () => {
  const discarded: Promise<number>[] = [];
  const ahead = new SparePool<number>((thing) => discarded.push(thing));
  for (let made = 0; made < 40; made++) ahead.prepare(`key ${made >> 1}`, () => Promise.resolve(made));
  const taken = ['key 0', 'key 0', 'key 1', 'key 19', 'other'].map((key) => ahead.take(key));
  expect(await Promise.all(taken)).toEqual([0, null, 2, null, null]);
  expect(discarded).toEqual([]);
  ahead.clear();
  expect(discarded).toHaveLength(14);
});

describeDocker('containers that were started ahead', () => {
  test('are fresh, are replaced when they were removed, and do not outlive the runner', async () => {
    const [docker, owner] = [new Docker(), `test-${randomUUID()}`];
    const containers = () => docker.listContainers({ all: true, filters: { label: [`${OWNER_LABEL}=${owner}`] } });
    const runner = await closedAfterTest(openTestDocker(owner));
    const useOne = async () => {
      const { run } = await openSandbox(runner, { isFollowed: true });
      expect(await run('ls /tmp /work | grep -c mark; touch mark /tmp/mark')).toMatchObject({
        stdout: '0\n',
        exitCode: 0,
      });
    };
    for (let count = 0; count < 2; count++) await useOne();
    await expect.poll(async () => (await containers()).length, { timeout: 30_000 }).toBe(3);
    for (const { Id } of await containers()) await docker.getContainer(Id).remove({ force: true });
    await useOne();
    await runner.close();
    expect(await containers()).toEqual([]);
  });
});
