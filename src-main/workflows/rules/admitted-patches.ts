import type { CompetitionView } from '../../competition/index.ts';
import { applyPatch, checkPaths, patchOptionsOf } from '../../formats/patch/index.ts';
import { PATCH_READINGS, type PatchReading } from '../../model/index.ts';
import { patchesOfTrack } from './track-patches.ts';

export interface AdmittedPatches {
  /** Ready-made patches, and those that agents have written so far. Empty ones are left out. */
  total: number;
  admitted: Record<PatchReading, number>;
}

/** How many of a track's patches apply within their case's policy, under each choice of `patches`. Nothing is built. */
export async function countAdmittedPatches(competition: CompetitionView, trackId: string): Promise<AdmittedPatches> {
  const counts: AdmittedPatches = { total: 0, admitted: { strict: 0, mend: 0, lenient: 0 } };
  for await (const { version, source, patch, bytes } of patchesOfTrack(competition, trackId)) {
    for (const reading of PATCH_READINGS) {
      const result = applyPatch(bytes, source, patchOptionsOf(reading, patch));
      if (reading === 'mend' && result.status !== 'empty') counts.total++;
      if (result.status === 'applied' && checkPaths(result.changes, version.settings) === null)
        counts.admitted[reading]++;
    }
  }
  return counts;
}
