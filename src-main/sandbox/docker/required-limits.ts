import { OrganizerFault } from '../../lib/index.ts';
import type { Engine } from './connection/engine.ts';

const CURE =
  'Use cgroup v2. For a rootless engine, also log in under systemd and delegate the cpu, memory and pids controllers ' +
  'to your user: Delegate=cpu cpuset memory pids in a drop-in for user@.service.';

/** An engine drops a limit that it cannot enforce, and code would then pass that fails elsewhere. */
export function requireLimits({ address, info }: Engine): void {
  const enforced = { memory: info.MemoryLimit, CPU: info.CpuCfsQuota, processes: info.PidsLimit };
  const missing = Object.entries(enforced).flatMap(([name, isEnforced]) => (isEnforced ? [] : [name]));
  if (missing.length === 0) return;
  throw new OrganizerFault('engine-down', `The engine at ${address} cannot limit ${missing.join(', ')}. ${CURE}`);
}
