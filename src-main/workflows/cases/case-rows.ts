import { diagnoseCase, type CaseDiagnosis } from '../../calibration/index.ts';
import { NO_TALLY, type CompetitionView, type SummaryCache, type Tally } from '../../competition/index.ts';
import { compareNatural, type Hash } from '../../lib/index.ts';
import {
  isBroken,
  type Architecture,
  type BrokenCase,
  type Calibration,
  type CaseSet,
  type CaseVersion,
  type FailureCategory,
  type QualificationResult,
} from '../../model/index.ts';
import { countWaiting } from './tests/waiting-inputs.ts';

export interface CaseRow extends Tally, Pick<CaseDiagnosis, 'conditions'> {
  id: string;
  /** Null for a broken case. */
  version: Hash | null;
  title: string;
  tags: string[];
  track: string | null;
  set: CaseSet;
  arch: Architecture | null;
  /** How its unpatched build compares with its failure.log. Null until it has been run. */
  qualification: QualificationResult | null;
  category: FailureCategory | null;
  sealed: boolean;
  /** How many dropped files wait to become its tests. */
  waiting: number;
}

export function calibrationOf(competitionView: CompetitionView, subject: CaseVersion | BrokenCase): Calibration | null {
  return isBroken(subject) ? null : competitionView.store.calibrations.official(subject.hash);
}

export async function listCaseRows(summaryCache: SummaryCache): Promise<CaseRow[]> {
  const tallies = (await summaryCache.exactSummary()).tallies.case;
  const competitionView = summaryCache.competition;
  const { rules, cases, brokenCases } = await competitionView.roster();
  const waiting = countWaiting(competitionView.folder);
  return [...cases, ...brokenCases]
    .sort((a, b) => compareNatural(a.id, b.id))
    .map((subject) => {
      const { id } = subject;
      const {
        track,
        set,
        title = '',
        tags,
      } = isBroken(subject) ? { ...subject, title: '', tags: [] } : subject.settings;
      const calibration = calibrationOf(competitionView, subject);
      const { conditions } = diagnoseCase(competitionView.blobs, rules, subject, calibration);
      const { result: qualification = null, category = null } = calibration?.qualification ?? {};
      const arch = isBroken(subject) ? null : (subject.settings.arch ?? calibration?.venue.arch ?? null);
      const version = isBroken(subject) ? null : subject.hash;
      return {
        id,
        version,
        title,
        tags,
        track,
        set,
        arch,
        conditions,
        qualification,
        category,
        sealed: !isBroken(subject) && subject.seal.status === 'intact',
        waiting: waiting.get(id) ?? 0,
        ...(tallies.get(id) ?? NO_TALLY),
      };
    });
}
