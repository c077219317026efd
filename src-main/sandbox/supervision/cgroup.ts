import type { Measurement } from '../sandbox.ts';

export const UNMEASURED: Measurement = {
  cpuSeconds: null,
  peakMemoryBytes: null,
  oomKills: null,
  processLimitHits: null,
  diskFull: null,
  method: null,
};

const FILES = [
  ...['cpu.stat', 'memory.peak', 'memory.events', 'pids.events'],
  ...['cpuacct/cpuacct.usage', 'memory/memory.max_usage_in_bytes', 'memory/memory.oom_control', 'pids/pids.events'],
];

/**
 * Defines `read_counters`, `measure FOLDER...` and `count_processes`. The counters are read before anything is started
 * that could move them. Code inside may be able to open the pipes of `stat`, so it gets none of the supervisor's.
 */
export const MEASURE_FUNCTION = `
read_counters() {
  for file in ${FILES.join(' ')}; do
    [ -r "/sys/fs/cgroup/$file" ] && while read -r line; do echo "$file $line"; done <"/sys/fs/cgroup/$file"
  done
}
measure() {
  read_counters
  set -f
  for blocks in $(exec </dev/null; stat -f -c %a "$@"); do echo "free-blocks $blocks"; done
}
count_processes() {
  for file in pids.current pids/pids.current; do
    [ -r "/sys/fs/cgroup/$file" ] && read -r line <"/sys/fs/cgroup/$file" && echo "$line"
  done
}
`;

/** Reads what `measure` printed, for either version of cgroups. A figure that is not there is null. */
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
