import { compareBuild, type Comparison, type NameComparison } from '../../audit/index.ts';
import { baselineOf, evidenceOfBuild } from '../../calibration/index.ts';
import type { Hash } from '../../lib/index.ts';
import type { Attempt } from '../../model/index.ts';
import type { Competition } from '../competition.ts';
import { baselineOfAttempts } from '../other-teams.ts';

const MOST_NAMES_SHOWN = 200;

export interface ComparisonView extends Comparison {
  /** The log of the baseline's build. Null when the baseline is the other teams' builds. */
  log: Hash | null;
}

function shortened(names: NameComparison): NameComparison {
  const cut = (all: string[]): string[] =>
    all.length > MOST_NAMES_SHOWN
      ? [...all.slice(0, MOST_NAMES_SHOWN), `and ${all.length - MOST_NAMES_SHOWN} more`]
      : all;
  return { ...names, missing: cut(names.missing), excused: cut(names.excused) };
}

/** A patch's build beside each baseline that the audit used. None if it did not build. */
export async function listComparisons(
  competition: Competition,
  attempt: Attempt,
  at: number,
): Promise<ComparisonView[]> {
  const { blobs, store } = competition;
  const [patch, calibration] = [attempt.facts.patches[at], store.calibrations.official(attempt.caseVersion)];
  if (patch?.build?.failure !== null || calibration === null) return [];
  const teams = patch.outline === undefined ? [] : (await competition.roster()).entries;
  const rivals = teams
    .flatMap(({ team }) => store.attempts.selectedFor(team, attempt.case) ?? [])
    .filter(({ caseVersion }) => caseVersion === attempt.caseVersion);
  const logs = {
    reference: calibration.reference[0]?.build.log,
    control: calibration.control?.build?.log,
    unpatched: calibration.asItStands.build.log,
    others: null,
  };
  const built = evidenceOfBuild(blobs, patch.build);
  return [baselineOf(blobs, calibration), baselineOfAttempts(blobs, rivals) ?? []].flat().map((baseline) => {
    const { files, symbols, ...rest } = compareBuild(built, baseline);
    return { ...rest, files: shortened(files), symbols: shortened(symbols), log: logs[baseline.kind] ?? null };
  });
}
