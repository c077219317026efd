import type { CpuSample } from './cpu-sample.ts';

// Code whose threads cannot be seen is taken to be asleep if it uses less than this share of one CPU.
const AWAKE_SHARE = 0.05;

/** The time between two samples. */
export interface Interval {
  seconds: number;
  /** By how much other work on the machine delayed the code. */
  lostSeconds: number;
  /** How long the CPU time that the code used would have lasted at its promised rate. */
  spentSeconds: number;
}

function threadTimes(before: CpuSample, after: CpuSample): { ran: number; waited: number }[] {
  return [...after.threads].map(([id, { ran, waited }]) => {
    const earlier = before.threads.get(id) ?? { ran: 0, waited: 0 };
    return { ran: Math.max(0, ran - earlier.ran), waited: Math.max(0, waited - earlier.waited) };
  });
}

/**
 * Time is lost only while three things hold: the code is ready to run, it has quota left, and something other than its
 * own threads has the CPU. Code that sleeps fails the first, code that spins the second, and code that crowds itself
 * the third. Null if the machine's counters did not move.
 */
export function intervalBetween(before: CpuSample, after: CpuSample, cpus: number): Interval | null {
  const seconds = after.uptime - before.uptime;
  const ofMachine = (key: keyof CpuSample['machine']): number => Math.max(0, after.machine[key] - before.machine[key]);
  const pressure = (key: 'some' | 'full' | 'throttled'): number =>
    (after.pressure?.[key] ?? 0) - (before.pressure?.[key] ?? 0);
  if (seconds <= 0 || ofMachine('total') === 0) return null;
  const used = Math.max(0, after.used - before.used);
  const promised = Math.min(cpus * seconds, ofMachine('total'));
  const threads = threadTimes(before, after);

  // A process that has ended takes its counters with it, as most of a build's do. The count of runnable threads stands
  // in for them.
  const guess = used > AWAKE_SHARE * seconds ? Math.ceil(used / seconds) : 0;
  const runnable = ((before.runnable ?? guess) + (after.runnable ?? guess)) / 2;
  const queued = threads.reduce((sum, thread) => sum + thread.waited, 0);
  const waited = Math.max(queued, runnable * seconds - used, pressure('some'));
  const wanted = Math.min(used + waited, promised);
  const missing = Math.max(0, wanted - used);

  // A CPU that stood idle was there for the taking, but one that the hypervisor took away was not.
  const stolen = (wanted * ofMachine('stolen')) / Math.max(ofMachine('total') - ofMachine('idle'), 0.01);
  const denied = Math.min(missing, Math.max(0, missing - ofMachine('idle')) + stolen);
  const onFullMachine = wanted === 0 ? 0 : Math.min(waited, (seconds * denied) / wanted);

  // A limit on the engine as a whole holds code back beside idle CPUs. A thread that was awake for longer than the
  // whole sandbox ran cannot have been waiting for its siblings.
  const longestAwake = Math.max(0, ...threads.map((thread) => thread.ran + thread.waited));
  // The kernel also counts it as waiting when code is held to its own quota, and that is part of the time it spent.
  const spentSeconds = (seconds * used) / promised;
  const besideIdleCpus = Math.max(
    pressure('full') - Math.min(pressure('throttled'), spentSeconds),
    Math.min(longestAwake, seconds) - Math.max(used, spentSeconds),
  );

  const lostSeconds = Math.max(0, Math.min(Math.max(onFullMachine, besideIdleCpus), seconds - spentSeconds));
  return { seconds, lostSeconds, spentSeconds };
}

/** The share of the time that was lost, from 0 to 1. Null with no interval. */
export function lostShareOf(intervals: readonly Interval[]): number | null {
  if (intervals.length === 0) return null;
  const sum = (key: keyof Interval): number => intervals.reduce((total, interval) => total + interval[key], 0);
  // The kernel hands quota out in slices, so one interval can seem short of what the next makes up for.
  return Math.max(0, Math.min(sum('lostSeconds'), sum('seconds') - sum('spentSeconds'))) / sum('seconds');
}
