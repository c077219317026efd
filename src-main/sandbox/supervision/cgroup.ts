import type { Measurement } from '../sandbox.ts';

export const UNMEASURED: Measurement = {
  cpuSeconds: null,
  peakMemoryBytes: null,
  oomKills: null,
  processLimitHits: null,
  diskFull: null,
  method: null,
};

/** Reads what scripts/measure.sh printed, for either version of cgroups. A figure that is not there is null. */
export function parseMeasurement(lines: readonly string[]): Measurement {
  const all = (key: string): number[] =>
    lines.flatMap((line) => {
      const value = line.startsWith(`${key} `) ? line.slice(key.length + 1) : '';
      return /^\d+$/.test(value) ? [Number(value)] : [];
    });
  const figure = (key: string, divisor: number = 1): number | null => all(key).map((n) => n / divisor)[0] ?? null;
  const freeBlocks = all('free-blocks');
  const unified = lines.some((line) => /^\w+\.\w+ /.test(line));
  const separate = lines.some((line) => /^\w+\/\w+\./.test(line));
  return {
    cpuSeconds: figure('cpu.stat usage_usec', 1e6) ?? figure('cpuacct/cpuacct.usage', 1e9),
    peakMemoryBytes: figure('memory.peak') ?? figure('memory/memory.max_usage_in_bytes'),
    oomKills: figure('memory.events oom_kill') ?? figure('memory/memory.oom_control oom_kill'),
    processLimitHits: figure('pids.events max') ?? figure('pids/pids.events max'),
    diskFull: freeBlocks.length === 0 ? null : freeBlocks.includes(0),
    method: unified ? 'cgroup-v2' : separate ? 'cgroup-v1' : null,
  };
}
