import { isThisEvaluator, laterFindings, type CompetitionView, type Reading } from '../../competition/index.ts';
import { plural, type Hash } from '../../lib/index.ts';
import { describeDrift, type Drift, type RunnerKind, type Rules } from '../../model/index.ts';
import { editionOf } from '../../scoring/index.ts';
import { showsMore } from './pin.ts';

const HOUR_MS = 3_600_000;

/** A case that an amendment can take in: its folder differs from the pins, or a later check shows more than they do. */
interface AmendableCase {
  id: string;
  change: Drift['change'] | 'checked';
}

export interface FreezeView {
  hash: Hash;
  runner: RunnerKind;
  evaluator: string;
  images: number;
  edition: ReturnType<typeof editionOf>;
  amendments: string[];
  drift: string[];
  rulesDiffer: boolean;
  amendableCases: AmendableCase[];
  /** How checks after the freeze disagree with the pinned calibrations, a sentence for each case. */
  findings: string[];
  /** Frozen under another protocol, so nothing is judged until an amendment. */
  evaluatorDiffers: boolean;
}

function listAmendable({ store }: CompetitionView, { pins, drift }: NonNullable<Reading['frozen']>): AmendableCase[] {
  const changed = drift.filter(({ kind }) => kind === 'case').map(({ id, change }) => ({ id, change }));
  const isChanged = new Set(changed.map(({ id }) => id));
  const checked = pins.roster.cases.filter(({ id, hash }) => {
    const found = isChanged.has(id) ? null : store.calibrations.sinceFreeze(hash);
    const pinned = found && store.calibrations.pinned(found.key);
    return found !== null && (pinned === null || showsMore(pinned.calibration, found.calibration));
  });
  return [...changed, ...checked.map(({ id }) => ({ id, change: 'checked' as const }))];
}

/** What to say before a freeze that would end the submissions early. Null if the deadline has passed, or there is none. */
export function earlyFreezeWarning({ cadence: { deadline } }: Rules): string | null {
  const leftMs = deadline === undefined ? 0 : Date.parse(deadline) - Date.now();
  if (leftMs <= 0) return null;
  const hours = Math.ceil(leftMs / HOUR_MS);
  const left = hours > 48 ? plural(Math.round(hours / 24), 'day') : plural(hours, 'hour');
  return `The deadline, ${deadline}, is still ${left} away. After the freeze no team can send another version.`;
}

/** What is pinned, and what has changed since. Null before the freeze. */
export async function viewFreeze(
  competition: CompetitionView,
  driftOfLastRun: readonly Drift[] = [],
): Promise<FreezeView | null> {
  const { frozen } = await competition.reading();
  if (frozen === null) return null;
  const snapshot = await competition.snapshot();
  // The folder cannot show that an image has changed. Only a run, which asks the engine, finds that.
  const imageDrift = driftOfLastRun.filter(({ kind }) => kind === 'image');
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
    amendableCases: listAmendable(competition, frozen),
    findings: laterFindings(competition.store, frozen.pins).map(
      ({ version, changes }) => `On ${version.id}, ${changes.join(', and ')}.`,
    ),
    evaluatorDiffers: !isThisEvaluator(frozen.pins),
  };
}
