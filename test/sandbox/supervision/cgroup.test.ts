import { expect, test } from 'vitest';
import { MIB } from '../../../src-main/model/settings/limits.ts';
import { checkMemoryWasGiven, parseMeasurement } from '../../../src-main/sandbox/supervision/cgroup.ts';

/** The counters of cgroup v2 after one kill for memory. */
const afterKill = (timesAtLimit: number, peakMib: number | null) => [
  'cpu.stat usage_usec 1500000',
  ...(peakMib === null ? [] : [`memory.peak ${peakMib * MIB}`]),
  'memory.current 4096',
  `memory.events oom ${timesAtLimit}`,
  'memory.events oom_kill 1',
  'pids.events max 0',
];

test('a kernel with no memory.peak gives no peak, and every other figure', () => {
  expect(parseMeasurement(afterKill(1, null))).toMatchObject({
    peakMemoryBytes: null,
    cpuSeconds: 1.5,
    oomKills: 1,
    processLimitHits: 0,
  });
});

test.each([100, null])("with a peak of %s MiB, a kill is the machine's unless the sandbox met its limit", (peakMib) => {
  expect(() => checkMemoryWasGiven(afterKill(1, peakMib), 100 * MIB, false)).not.toThrow();
  expect(() => checkMemoryWasGiven(afterKill(0, peakMib), 100 * MIB, false)).toThrow('The machine ran out of memory');
  // Its pod's limit may have come first.
  expect(() => checkMemoryWasGiven(afterKill(0, peakMib), 100 * MIB, true)).not.toThrow();
});
