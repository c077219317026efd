import { isThisEvaluator, laterFindings, type Competition } from '../../competition/index.ts';
import type { Hash } from '../../lib/index.ts';
import { describeDrift, type RunnerKind } from '../../model/index.ts';
import { editionOf } from '../../scoring/index.ts';

export interface FreezeView {
  hash: Hash;
  runner: RunnerKind;
  evaluator: string;
  images: number;
  edition: ReturnType<typeof editionOf>;
  amendments: string[];
  drift: string[];
  rulesDiffer: boolean;
  /** How checks after the freeze disagree with the pinned calibrations, a sentence for each case. */
  findings: string[];
  /** Frozen under another protocol, so nothing is judged until an amendment. */
  evaluatorDiffers: boolean;
}

/** What is pinned, and what has changed since. Null before the freeze. */
export async function viewFreeze(competition: Competition): Promise<FreezeView | null> {
  const { frozen } = await competition.reading();
  if (frozen === null) return null;
  const snapshot = await competition.snapshot();
  // The folder cannot show that an image has changed. Only a run, which asks the engine, finds that.
  const imageDrift = (competition.runs.lastSummary?.drift ?? []).filter(({ kind }) => kind === 'image');
  const drift = [...frozen.drift, ...imageDrift];
  return {
    hash: frozen.hash,
    runner: frozen.pins.runner,
    evaluator: frozen.pins.evaluator.version,
    images: frozen.pins.images.length,
    edition: editionOf(snapshot),
    amendments: (snapshot.amendments ?? []).map(({ changes }) => changes.join(' ')),
    drift: drift.map(describeDrift),
    rulesDiffer: drift.some(({ kind }) => kind === 'rules'),
    findings: laterFindings(competition.store, frozen.pins).map(
      ({ version, changes }) => `On ${version.id}, ${changes.join(', and ')}.`,
    ),
    evaluatorDiffers: !isThisEvaluator(frozen.pins),
  };
}
