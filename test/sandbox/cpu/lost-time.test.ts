import { expect, test } from 'vitest';
import { parseCpuSample } from '../../../src-main/sandbox/cpu/cpu-sample.ts';
import { intervalBetween, lostShareOf } from '../../../src-main/sandbox/cpu/lost-time.ts';

/** The share that is lost in one second on two CPUs. A thread is its state, and the seconds that it ran and waited. */
function lostShare({
  cpus = 1,
  used,
  idle = 0,
  stolen = 0,
  threads,
  pressure = null,
  throttled = 0,
  samplerWaited = 0,
  isLongLived = true,
}) {
  const sample = (at) =>
    parseCpuSample(
      [
        `uptime ${100 + at} 0`,
        `cpu  ${at * 100 * (2 - idle - stolen)} 0 0 ${at * 100 * idle} 0 0 0 ${at * 100 * stolen} 0 0`,
        ...threads.map(([state, ran, waited], id) =>
          isLongLived
            ? `thread ${id} ${state} ${at * ran * 1e9} ${at * waited * 1e9} 1`
            : `thread ${at}${id} ${state} 0 0 0`,
        ),
        ...['some', 'full'].flatMap((key) => (pressure ? `${key} avg10=0.00 total=${at * pressure * 1e6}` : [])),
        `supervisor 0 ${at * samplerWaited * 1e9} 1`,
        `throttled_usec ${at * throttled * 1e6}`,
      ],
      at * used,
    );
  return lostShareOf([intervalBetween(sample(0), sample(1), cpus)]);
}

const many = (thread) => Array(20).fill(thread);

test.each([
  ['one thread on a full machine', { used: 0.25, threads: [['R', 0.25, 0.75]] }, 0.75],
  ['one thread that is promised two CPUs', { cpus: 2, used: 0.5, threads: [['R', 0.5, 0.5]] }, 0.5],
  ['short processes on a full machine', { used: 0.25, threads: [['R']], isLongLived: false }, 0.75],
  ['many threads on a full machine', { used: 0.5, threads: many(['R', 0.025, 0.975]) }, 0.5],
  ['half a CPU on a full machine', { cpus: 0.5, used: 0.25, threads: [['R', 0.25, 0.75]] }, 0.5],
  ['a limit on the whole engine', { used: 0.2, idle: 1.8, threads: [['R', 0.2, 0.8]] }, 0.8],
  ['the same under cgroup v2', { used: 0.2, idle: 1.8, threads: [['R']], isLongLived: false, pressure: 0.8 }, 0.8],
  ['a hypervisor', { used: 0.6, idle: 1, stolen: 0.4, threads: [['R', 0.6, 0]] }, 0.4],
  ['a sleeper on a full machine', { used: 0, threads: [['S', 0, 0]] }, 0],
  ['the same under cgroup v2', { used: 0, threads: [['S', 0, 0]], pressure: 0.3, samplerWaited: 0.3 }, 0],
  ['a spinner with its CPU', { used: 1, threads: [['R', 1, 0]] }, 0],
  ['a spinner held to its half CPU', { cpus: 0.5, used: 0.5, threads: [['R', 0.5, 0.5]], pressure: 0.5 }, 0],
  [
    'code that spends its half CPU and then sleeps',
    { cpus: 0.5, used: 0.25, idle: 1.75, threads: [['S', 0.25, 0.25]] },
    0,
  ],
  [
    'two threads that spend the quota and then sleep',
    {
      used: 0.5,
      idle: 1.5,
      threads: [
        ['S', 0.25, 0.25],
        ['S', 0.25, 0.25],
      ],
      pressure: 0.25,
      throttled: 0.5,
    },
    0,
  ],
  ['many threads that spend the quota', { used: 1, threads: many(['R', 0.05, 0.95]) }, 0],
  ['many threads pinned to one CPU', { cpus: 2, used: 1, idle: 1, threads: many(['R', 0.05, 0.95]) }, 0],
  ['many threads that wake together', { used: 0.2, idle: 1.8, threads: many(['R', 0.01, 0.19]) }, 0],
  ['more CPUs promised than there are', { cpus: 8, used: 2, threads: many(['R', 0.1, 0.9]) }, 0],
])('the time lost by %s', (_, second, share) => {
  expect(lostShare(second)).toBeCloseTo(share);
});

test('a kernel that shows no counters gives no sample', () => {
  expect(parseCpuSample(['uptime 5 5'], 1)).toBeNull();
  expect(parseCpuSample(['uptime 5 5', 'cpu 1 0 0 1'], null)).toBeNull();
});
