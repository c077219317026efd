import { OrganizerFault } from '../../lib/index.ts';
import type { Failure, Limits } from '../../model/index.ts';
import type { Measurement } from '../../sandbox/index.ts';
import type { AgentEnd } from './launch.ts';

function brokenLimit({ oomKills, processLimitHits, diskFull }: Measurement, limits: Limits): Failure | null {
  if (oomKills) {
    return { reason: 'out-of-memory', message: `The agent used more than ${limits.agent_memory_mb} MiB of memory.` };
  }
  if (processLimitHits) {
    return { reason: 'process-limit', message: `The agent started more than ${limits.agent_processes} processes.` };
  }
  return diskFull
    ? { reason: 'disk-limit', message: `The agent filled its ${limits.agent_disk_mb} MiB of disk.` }
    : null;
}

/**
 * For a run in which a program of the judge died beside the agent, which then lost its model or its output. Unless the
 * agent broke a limit, nothing shows whether it or the machine was the cause.
 */
export function requireLimitToBlame(measured: Measurement, limits: Limits): void {
  if (brokenLimit(measured, limits) !== null) return;
  const message = "The judge's program beside the agent was killed or ran out of time.";
  throw new OrganizerFault('engine-error', message, { mayBeProvoked: true });
}

/** Null for a normal end. An agent that meets a limit of the kernel's, recovers and reports has ended normally. */
export function failureOf(result: AgentEnd, measured: Measurement, limits: Limits, reported: boolean): Failure | null {
  if (result.ending === 'output-limit') {
    return { reason: 'output-limit', message: `The agent printed more than ${limits.output_mb} MiB.` };
  }
  if (result.ending === 'cpu-limit' || (measured.cpuSeconds ?? 0) > (limits.agent_cpu_seconds ?? Infinity)) {
    return { reason: 'cpu-limit', message: `The agent used more than ${limits.agent_cpu_seconds} s of CPU time.` };
  }
  if (result.ending === 'timeout') {
    return { reason: 'timeout', message: `The agent ran past its limit of ${limits.agent_seconds} s.` };
  }
  const limit = brokenLimit(measured, limits);
  if (result.exitCode === 0) return reported ? null : limit;
  const how = result.exitCode === null ? 'was killed' : `exited with status ${result.exitCode}`;
  return limit ?? { reason: 'crash', message: `The agent ${how}.` };
}
