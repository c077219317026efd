import { setImmediate as turn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Queue } from '../../src-main/judge/queue/queue.ts';

const jobOf = (team) => ({ kind: 'attempt', case: 'c', team });

test('lower priorities go first, and equal ones keep their order', async () => {
  const queue = new Queue([{ name: 'one', slots: 1 }]);
  const order = [];
  const jobs = [
    ['first', 9],
    ['late', 5],
    ['a', 1],
    ['b', 1],
  ];
  await Promise.all(
    jobs.map(([name, priority]) => queue.run({ priority, job: jobOf(null) }, async () => order.push(name))),
  );
  expect(order).toEqual(['first', 'a', 'b', 'late']);
});

test('a team keeps to its share while others use the rest', async () => {
  const queue = new Queue([{ name: 'one', slots: 3 }], 2);
  const running = [];
  const seen = [];
  const job = (team) =>
    queue.run({ priority: 0, job: jobOf(team) }, async () => {
      running.push(team);
      await turn();
      seen.push(running.toSorted().join(''));
      running.splice(running.indexOf(team), 1);
    });
  await Promise.all([...'aaaab'].map(job));
  expect(seen[0]).toBe('aab');
  expect(seen.filter((teams) => teams.includes('aaa'))).toEqual([]);
});

test('a long queue at one engine leaves another free, and a team has one share of both', async () => {
  const engines = ['x86', 'arm'].map((name) => ({ name, slots: 1 }));
  const queue = new Queue(engines, 1);
  const finish = {};
  const run = (name, team, engine) =>
    queue.run({ priority: 0, job: jobOf(team), engine }, () => new Promise((resolve) => (finish[name] = resolve)));
  const first = run('first', 'a', 'x86');
  void [run('second', 'b', 'x86'), run('third', 'c', 'x86'), run('held', 'a', 'arm')];
  await turn();
  expect(queue.load()).toMatchObject([
    { running: 1, waiting: 2, next: [{ team: 'b' }, { team: 'c' }] },
    { running: 0, waiting: 1 },
  ]);
  finish.first();
  await first;
  await turn();
  expect(Object.keys(finish)).toEqual(['first', 'second', 'held']);
});

test('jobs that all ask for the engine at once each get it alone, and none starts meanwhile', async () => {
  const queue = new Queue([{ name: 'one', slots: 4 }]);
  let atWork = 0;
  const work = async () => {
    const before = ++atWork;
    await turn();
    return Math.max(before, atWork--);
  };
  const job = () =>
    queue.run({ priority: 0, job: jobOf(null) }, async ({ alone }) => {
      await work();
      const most = await alone(async () => Math.max(await work(), await alone(work)));
      await alone(() => Promise.reject(new Error('Failed alone.'))).catch(() => undefined);
      return most;
    });
  expect(await Promise.all(Array.from({ length: 9 }, job))).toEqual(Array(9).fill(1));
});

test('a job that waits for another job does not keep it from running alone', async () => {
  const queue = new Queue([{ name: 'one', slots: 2 }]);
  const place = { priority: 0, job: jobOf(null) };
  const first = queue.run(place, ({ alone }) => alone(async () => 'alone'));
  const second = queue.run(place, ({ standBy }) => standBy(first).then(() => 'after'));
  expect(await Promise.all([first, second])).toEqual(['alone', 'after']);
});

test("the running jobs' limits fit the engine, and a large job is neither passed nor refused", async () => {
  const queue = new Queue([{ name: 'one', slots: 8, capacity: { cpus: 8, memoryBytes: 16 } }]);
  const [running, seen] = [new Set<string>(), new Set<string>()];
  const jobs = { a: [4, 2], b: [4, 2], c: [1, 2], D: [1, 64], e: [1, 8], f: [1, 8], g: [1, 1] };
  await Promise.all(
    Object.entries(jobs).map(([name, [cpus, memoryBytes]]) =>
      queue.run({ priority: 0, job: jobOf(null), needs: { cpus, memoryBytes } }, async () => {
        running.add(name);
        await turn();
        seen.add([...running].join(''));
        await turn();
        running.delete(name);
      }),
    ),
  );
  expect([...seen]).toEqual(['ab', 'c', 'D', 'ef', 'g']);
});
