// What a build and its tests find around them, as they would on a distribution's builder.
import { DEFAULT_LIMITS, MIB, type Limits } from '../../model/index.ts';
import type { SandboxSpec } from '../../sandbox/index.ts';
import builderVariables from './builder-variables.sh?raw';

export const WORK = '/work';
const VAR_TMP = '/var/tmp';
const SHARED_MEMORY = '/dev/shm';

/** Where a build or a test can write, besides `WORK`. /tmp is also the home. */
export const SCRATCH_FOLDERS = ['/tmp', VAR_TMP, SHARED_MEMORY];

/**
 * The start of a script that runs a case's commands. Its exec needs `jobsVariable`. It sets LANG to C.UTF-8 without
 * looking for that locale, so an image that lacks the locale should set LANG itself.
 */
export const BUILDER_VARIABLES = builderVariables;

export function jobsVariable({ cpus }: Limits): Record<string, string> {
  return { PATCHCOURT_JOBS: String(Math.ceil(cpus)) };
}

/** Memory is quicker, and a disk costs a second container. So the default size stays in memory under any `memory_mb`. */
export function buildsOnDisk({ disk_mb, memory_mb }: Limits): boolean {
  return disk_mb > Math.max(memory_mb, DEFAULT_LIMITS.disk_mb);
}

export function builderStorage(limits: Limits): Pick<SandboxSpec, 'folders' | 'tmpBytes' | 'disk'> {
  const sizeBytes = limits.disk_mb * MIB;
  return {
    folders: [
      { path: WORK, sizeBytes },
      { path: VAR_TMP, sizeBytes },
      { path: SHARED_MEMORY, sizeBytes },
    ],
    tmpBytes: sizeBytes,
    ...(buildsOnDisk(limits) && { disk: { paths: [WORK, '/tmp', VAR_TMP], sizeBytes } }),
  };
}
