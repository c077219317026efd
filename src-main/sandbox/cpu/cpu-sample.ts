/** One thread of the code under test. Times are totals, in seconds. */
interface ThreadTimes {
  ran: number;
  /** Ready to run, and not running. */
  waited: number;
}

/** The kernel's counters at one moment. Times are totals in seconds, so only differences mean anything. */
export interface CpuSample {
  uptime: number;
  /** Summed over the CPUs of the engine's machine. `stolen` is what a hypervisor kept from it. */
  machine: { total: number; idle: number; stolen: number };
  /** By the sandbox. */
  used: number;
  /** How many of its threads are running or ready to. Null if they cannot be seen. */
  runnable: number | null;
  threads: ReadonlyMap<string, ThreadTimes>;
  /**
   * Under cgroup v2: for how long some of its threads waited for a CPU, for how long all that were awake did, and for
   * how long its own quota held them back, summed over the CPUs.
   */
  pressure: { some: number; full: number; throttled: number } | null;
}

const TICKS_A_SECOND = 100;

/** Reads the lines of `sample_cpu` in measure.sh. Null if the kernel does not show the essentials. */
export function parseCpuSample(lines: readonly string[], used: number | null): CpuSample | null {
  const rows = (key: string): string[][] =>
    lines.filter((line) => line.startsWith(`${key} `)).map((line) => line.trim().split(/ +/).slice(1));
  const uptime = Number(rows('uptime')[0]?.[0]);
  // The columns after the eighth repeat parts of the first two.
  const times = (rows('cpu')[0] ?? []).slice(0, 8).map((ticks) => Number(ticks) / TICKS_A_SECOND);
  const [, , , idle = NaN, waitingForDisk = 0, , , stolen = 0] = times;
  const total = times.reduce((sum, time) => sum + time, 0);
  if (used === null || Number.isNaN(uptime + idle + total)) return null;
  const stall = (key: string): number => Number(rows(key)[0]?.at(-1)?.replace('total=', '') ?? 0) / 1e6;
  // The kernel also counts how long the supervisor waited to take these samples, even beside code that is asleep.
  const ofCode = (key: string): number => stall(key) - Number(rows('supervisor')[0]?.[1] ?? 0) / 1e9;
  const threads = rows('thread');
  return {
    uptime,
    machine: { total, idle: idle + waitingForDisk, stolen },
    used,
    runnable: threads.filter(([, state]) => state === 'R').length,
    threads: new Map(
      threads.map(([id = '', , ran = 0, waited = 0]) => [id, { ran: Number(ran) / 1e9, waited: Number(waited) / 1e9 }]),
    ),
    pressure:
      rows('some').length === 0
        ? null
        : { some: ofCode('some'), full: ofCode('full'), throttled: stall('throttled_usec') },
  };
}
