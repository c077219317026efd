import type { OfferedPatch, PatchReading } from '../../model/index.ts';
import type { PatchOptions } from './types.ts';

/** The options for one patch under a track's `patches` setting. */
export function patchOptionsOf(reading: PatchReading, { fromWorktree }: OfferedPatch): PatchOptions {
  return { strict: reading === 'strict', lenient: reading === 'lenient', exactPaths: fromWorktree };
}
