import { setImmediate as pause } from 'node:timers/promises';
import type { Competition } from '../../competition/index.ts';
import { applyPatch, checkPaths, patchOptionsOf } from '../../formats/patch/index.ts';
import { listPairs, pairKey } from '../../judge/index.ts';
import {
  loadTree,
  openSource,
  PATCH_READINGS,
  scoringOf,
  type OfferedPatch,
  type PatchReading,
} from '../../model/index.ts';

export interface AdmittedPatches {
  /** Ready-made patches, and those that agents have written so far. Empty ones are left out. */
  total: number;
  admitted: Record<PatchReading, number>;
}

/** How many of a track's patches apply within their case's policy, under each choice of `patches`. Nothing is built. */
export async function countAdmittedPatches(competition: Competition, trackId: string): Promise<AdmittedPatches> {
  const { blobs } = competition;
  const [{ roster }, { results }] = [await competition.reading(), await competition.snapshot()];
  const written = new Map(results.map((result) => [pairKey(result.team, result.case), result.facts.patches]));
  const patchesByCase = new Map<string, OfferedPatch[]>();
  for (const { track, entry, case: subject, offer } of listPairs(roster)) {
    if (track.id !== trackId) continue;
    const patches =
      offer.kind === 'patches'
        ? offer.patches.slice(0, scoringOf(track).patchesPerCase)
        : (written.get(pairKey(entry.team, subject.id)) ?? []).map((patch) => ({ ...patch, blob: patch.submitted }));
    patchesByCase.set(subject.id, [...(patchesByCase.get(subject.id) ?? []), ...patches]);
  }
  const counts: AdmittedPatches = { total: 0, admitted: { strict: 0, mend: 0, lenient: 0 } };
  for (const version of roster.cases) {
    const patches = patchesByCase.get(version.id) ?? [];
    if (patches.length === 0) continue;
    const source = openSource(blobs, loadTree(blobs, version.source));
    for (const patch of patches) {
      const bytes = blobs.read(patch.blob);
      for (const reading of PATCH_READINGS) {
        const result = applyPatch(bytes, source, patchOptionsOf(reading, patch));
        if (reading === 'mend' && result.status !== 'empty') counts.total++;
        if (result.status === 'applied' && checkPaths(result.changes, version.settings) === null)
          counts.admitted[reading]++;
      }
      // Other requests are answered meanwhile.
      await pause();
    }
  }
  return counts;
}
