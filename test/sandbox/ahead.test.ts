import { randomUUID } from 'node:crypto';
import Docker from 'dockerode';
import { expect, test } from 'vitest';
import { Ahead } from '../../src-main/sandbox/docker/ahead.ts';
import { OWNER_LABEL } from '../../src-main/sandbox/ownership.ts';
import { describeDocker, openTestDocker } from '../support/engines.ts';
import { closedAfterTest, openSandbox } from './harness.ts';

test('a spare is made in a row of equal requests, serves once, and never serves another key', async () => {
  const discarded: Promise<string>[] = [];
  const ahead = new Ahead<string>((thing) => discarded.push(thing));
  const taken = [...'aaaaaab'].map((key, at) => ahead.take(key, () => Promise.resolve(`${key}${at}`)));
  expect(await Promise.all(taken)).toEqual([null, null, null, null, 'a3', 'a4', null]);
  expect(await Promise.all(discarded)).toEqual(['a5']);
});

describeDocker('containers that were started ahead', () => {
  test('are fresh, are replaced when they were removed, and do not outlive the runner', async () => {
    const [docker, owner] = [new Docker(), `test-${randomUUID()}`];
    const containers = () => docker.listContainers({ all: true, filters: { label: [`${OWNER_LABEL}=${owner}`] } });
    const runner = await closedAfterTest(openTestDocker(owner));
    const useOne = async () => {
      const { run } = await openSandbox(runner);
      expect(await run('ls /tmp /work | grep -c mark; touch mark /tmp/mark')).toMatchObject({
        stdout: '0\n',
        exitCode: 0,
      });
    };
    for (let count = 0; count < 5; count++) await useOne();
    for (const { Id } of await containers()) await docker.getContainer(Id).remove({ force: true });
    await useOne();
    await runner.close();
    expect(await containers()).toEqual([]);
  });
});
