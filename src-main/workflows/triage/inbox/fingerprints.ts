import { setImmediate } from 'node:timers/promises';
import { fingerprintChanges, type Fingerprint, type SubmittedPatch } from '../../../audit/index.ts';
import type { CompetitionView } from '../../../competition/index.ts';
import { changesBetween } from '../../../formats/patch/index.ts';
import { hashValue, VERSION } from '../../../lib/index.ts';
import { loadTree, openSource, type AppliedPatch, type TreeRef } from '../../../model/index.ts';
import type { Cell } from '../../../scoring/index.ts';
import type { Exhibit } from './item.ts';

export interface ComparedPatch extends SubmittedPatch {
  track: string;
  exhibit: Exhibit;
}

async function fingerprintOf(
  { store, blobs }: CompetitionView,
  source: TreeRef,
  applied: AppliedPatch,
): Promise<Fingerprint> {
  const key = hashValue(['fingerprint', VERSION, source.content, applied.change]);
  const known = store.cache.find<Fingerprint>(key);
  if (known !== null) return known;
  const [before, after] = [loadTree(blobs, source), loadTree(blobs, applied.tree)];
  const fingerprint = fingerprintChanges(changesBetween(openSource(blobs, before), openSource(blobs, after)));
  store.cache.keep(key, fingerprint);
  // The first look at a large competition reads every patch, and the console must answer meanwhile.
  await setImmediate();
  return fingerprint;
}

/** The counted patches that apply to their case as it is now. */
export async function comparedPatches(competition: CompetitionView, cells: readonly Cell[]): Promise<ComparedPatch[]> {
  const sources = new Map((await competition.roster()).cases.map(({ hash, source }) => [hash, source]));
  const patches: ComparedPatch[] = [];
  for (const { result, verdict } of cells) {
    const source = sources.get(result.caseVersion);
    for (const [index, { name, applied }] of result.facts.patches.entries()) {
      if (source === undefined || applied === null || !verdict.patches[index]?.counted) continue;
      const { team, track, case: caseId, id: attempt } = result;
      const fingerprint = await fingerprintOf(competition, source, applied);
      const exhibit = { team, attempt, patch: { index, name }, log: null };
      patches.push({ team, track, case: caseId, name, change: applied.change, fingerprint, exhibit });
    }
  }
  return patches;
}
