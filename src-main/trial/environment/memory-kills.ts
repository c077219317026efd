import type { Failure } from '../../model/index.ts';
import type { Workbench } from '../workbench.ts';
import { buildsOnDisk } from './builder.ts';

/**
 * A low peak shows that a kill was for the whole machine's lack of memory. But the kernel's cache of a tree on disk
 * raises the peak to the limit, so there a failure after a kill is marked for an organizer.
 */
export async function hadMemoryKillOnDisk(bench: Workbench, failure: Failure | null): Promise<boolean> {
  if (!buildsOnDisk(bench.prepared.limits)) return false;
  return failure?.reason === 'out-of-memory' || ((await bench.sandbox.measure()).oomKills ?? 0) > 0;
}

export async function markMemoryKill(bench: Workbench, failure: Failure | null): Promise<Failure | null> {
  return failure && (await hadMemoryKillOnDisk(bench, failure)) ? { ...failure, mayBeMachineMemory: true } : failure;
}
