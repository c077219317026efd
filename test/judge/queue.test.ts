import { setImmediate as turn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Queue } from '../../src-main/judge/queue.ts';

test('lower priorities go first, and equal ones keep their order', async () => {
  const queue = new Queue(1);
  const order = [];
  const jobs = [
    ['first', 9],
    ['late', 5],
    ['a', 1],
    ['b', 1],
  ];
  await Promise.all(jobs.map(([name, priority]) => queue.run({ priority }, async () => order.push(name))));
  expect(order).toEqual(['first', 'a', 'b', 'late']);
});

test('a team keeps to its share while others use the rest', async () => {
  const queue = new Queue(3, 2);
  const running = [];
  const seen = [];
  const job = (team) =>
    queue.run({ priority: 0, team }, async () => {
      running.push(team);
      await turn();
      seen.push(running.toSorted().join(''));
      running.splice(running.indexOf(team), 1);
    });
  await Promise.all([...'aaaab'].map(job));
  expect(seen[0]).toBe('aab');
  expect(seen.filter((teams) => teams.includes('aaa'))).toEqual([]);
});
