import { OrganizerFault } from '../../lib/index.ts';
import { MIB } from '../../model/index.ts';
import type { Measurement } from '../sandbox.ts';

// A sandbox that is killed at its own memory limit has used far more than this share of the limit.
const NEAR_LIMIT = 0.75;

export const UNMEASURED: Measurement = {
  cpuSeconds: null,
  peakMemoryBytes: null,
  oomKills: null,
  processLimitHits: null,
  diskFull: null,
  method: null,
};

function figuresIn(lines: readonly string[], key: string): number[] {
  return lines.flatMap((line) => {
    const value = line.startsWith(`${key} `) ? line.slice(key.length + 1) : '';
    return /^\d+$/.test(value) ? [Number(value)] : [];
  });
}

/** Reads what scripts/measure.sh printed, for either version of cgroups. A figure that is not there is null. */
export function parseMeasurement(lines: readonly string[]): Measurement {
  const figure = (key: string, divisor: number = 1): number | null =>
    figuresIn(lines, key).map((n) => n / divisor)[0] ?? null;
  const freeBlocks = figuresIn(lines, 'free-blocks');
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

/** The memory that the sandbox holds now. Before Linux 5.19, cgroup v2 keeps no peak. */
export function heldBytes(lines: readonly string[]): number {
  return figuresIn(lines, 'memory.current')[0] ?? 0;
}

/**
 * The kernel also counts a kill against a sandbox when the whole machine runs out of memory. No team is to blame for
 * that. Version 2 counts how often the sandbox's own limit was the cause; under version 1, and in a pod, only the
 * peak tells.
 */
export function checkMemoryWasGiven(lines: readonly string[], limitBytes: number, hasOuterLimit: boolean): void {
  const { oomKills, peakMemoryBytes: peak } = parseMeasurement(lines);
  const isFarBelow = peak !== null && peak > 0 && peak < NEAR_LIMIT * limitBytes;
  const neverMetLimit = !hasOuterLimit && figuresIn(lines, 'memory.events oom')[0] === 0;
  if (!oomKills || !(isFarBelow || neverMetLimit)) return;
  const used = `${isFarBelow ? `${Math.ceil(peak / MIB)} of` : 'less than'} its ${Math.round(limitBytes / MIB)} MiB`;
  const cure = 'Run with fewer --jobs, give the engine more memory, or lower the limit.';
  throw new OrganizerFault('machine-memory', `The machine ran out of memory when a sandbox had used ${used}. ${cure}`);
}
