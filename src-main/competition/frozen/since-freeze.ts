import { calibrationChanges } from '../../calibration/index.ts';
import type { Hash } from '../../lib/index.ts';
import type { Calibration, CaseVersion, Caveat, Pins } from '../../model/index.ts';
import type { Store } from '../../store/index.ts';

export interface LaterFinding {
  version: CaseVersion;
  /** Whether the pinned calibration voids the case. */
  isVoid: boolean;
  changes: string[];
}

/** The cases on which a check after the freeze disagrees with the calibration that the standings use. */
export function laterFindings({ calibrations }: Store, { roster }: Pins): LaterFinding[] {
  return roster.cases.flatMap((version) => {
    const found = calibrations.sinceFreeze(version.hash);
    const pinned = found && (calibrations.pinned(found.key)?.calibration ?? calibrations.official(version.hash));
    if (found === null || pinned === null) return [];
    const changes = calibrationChanges(pinned, found.calibration);
    return changes.length === 0 ? [] : { version, isVoid: pinned.passesAsItStands, changes };
  });
}

/** A check that disagreed with the pins stays evidence when a later one agrees. Until then it has its caveat. */
export function strayCheckOf({ calibrations }: Store, caseVersion: Hash): Calibration | null {
  const pinned = calibrations.pinned(caseVersion);
  const stray = pinned && calibrations.disagreementWith(pinned.key);
  if (pinned === null || stray === null) return null;
  const last = calibrations.sinceFreeze(caseVersion)?.calibration;
  return last !== undefined && calibrationChanges(pinned.calibration, last).length > 0 ? null : stray;
}

/** The caveats name no test, since a private test's name is a secret. `check` gives the details. */
export function laterFindingCaveats(store: Store, pins: Pins, voidCases: ReadonlySet<string>): Caveat[] {
  return laterFindings(store, pins)
    .filter(({ version }) => !voidCases.has(version.id))
    .map(({ version: { id, settings }, isVoid }) => ({
      code: 'differs-from-pinned',
      message: `A check after the freeze disagrees with what is pinned for ${isVoid ? 'a void case' : id}. \`check\` says how, and \`amend\` takes it in.`,
      track: settings.track,
      // Scoring drops a caveat that names a void case, and this case may no longer be void.
      ...(!isVoid && { case: id }),
    }));
}
