import { OrganizerFault } from '../../lib/index.ts';
import { LIMITS_CURE } from '../doctor/proofs.ts';
import type { Engine } from './connection/engine.ts';

/** The limits without which nothing is judged, and that the engine cannot enforce. */
export function missingLimits({ info }: Engine): string[] {
  const enforced = { memory: info.MemoryLimit, CPU: info.CpuCfsQuota, processes: info.PidsLimit };
  return Object.entries(enforced).flatMap(([name, isEnforced]) => (isEnforced ? [] : [name]));
}

/** An engine drops a limit that it cannot enforce, and code would then pass that fails elsewhere. */
export function requireLimits(engine: Engine): void {
  const missing = missingLimits(engine);
  if (missing.length === 0) return;
  const cause = `The engine at ${engine.address} cannot limit ${missing.join(', ')}.`;
  throw new OrganizerFault('engine-down', `${cause} ${LIMITS_CURE}`);
}
