import { setImmediate as pause } from 'node:timers/promises';
import type { CompetitionView } from '../../competition/index.ts';
import { listPairs, pairKey } from '../../judge/index.ts';
import { groupBy } from '../../lib/index.ts';
import {
  loadTree,
  openSource,
  scoringOf,
  type CaseVersion,
  type OfferedPatch,
  type Source,
  type Track,
} from '../../model/index.ts';

interface TrackPatch {
  track: Track;
  team: string;
  version: CaseVersion;
  source: Source;
  patch: OfferedPatch;
  bytes: Buffer;
}

/** A track's ready-made patches, and those that its agents have written so far, case by case. */
export async function* patchesOfTrack(competition: CompetitionView, trackId: string): AsyncGenerator<TrackPatch> {
  const { blobs } = competition;
  const [{ roster }, { results }] = [await competition.reading(), await competition.snapshot()];
  const written = new Map(results.map((result) => [pairKey(result.team, result.case), result.facts.patches]));
  const pairs = listPairs(roster).filter(({ track }) => track.id === trackId);
  const pairsByCase = groupBy(pairs, (pair) => pair.case.id);
  for (const version of roster.cases) {
    let source: Source | undefined;
    for (const { track, entry, offer } of pairsByCase.get(version.id) ?? []) {
      const patches =
        offer.kind === 'patches'
          ? offer.patches.slice(0, scoringOf(track).patchesPerCase)
          : (written.get(pairKey(entry.team, version.id)) ?? []).map((patch) => ({ ...patch, blob: patch.submitted }));
      for (const patch of patches) {
        source ??= openSource(blobs, loadTree(blobs, version.source));
        yield { track, team: entry.team, version, source, patch, bytes: blobs.read(patch.blob) };
        // Other requests are answered meanwhile.
        await pause();
      }
    }
  }
}
