import { MIB, type Limits } from '../../model/index.ts';
import type { Resources } from '../../sandbox/index.ts';

/** What a job on a case takes of its engine. An agent and the builds of its patches take turns. */
export function needsOf(limits: Limits, runsAgent: boolean): Resources {
  return {
    cpus: Math.max(limits.cpus, runsAgent ? limits.agent_cpus : 0),
    memoryBytes: Math.max(limits.memory_mb, runsAgent ? limits.agent_memory_mb : 0) * MIB,
  };
}
