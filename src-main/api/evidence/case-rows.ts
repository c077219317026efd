import { caseHealth, type CaseHealth } from '../../calibration/index.ts';
import { NO_TALLY, type SummaryCache, type CompetitionView, type Tally } from '../../competition/index.ts';
import { compareNatural, describeProblem, type Hash } from '../../lib/index.ts';
import {
  isBroken,
  type Architecture,
  type BrokenCase,
  type Calibration,
  type CaseSet,
  type CaseVersion,
  type Rules,
} from '../../model/index.ts';

export type Condition =
  | 'broken'
  | 'seal-mismatch'
  | 'passes-as-it-stands'
  | 'reference-fails'
  | 'unstable'
  | 'empty-suite'
  | 'no-reference'
  | 'tight-limit'
  | 'unchecked'
  | 'healthy';

export interface CaseDiagnosis extends CaseHealth {
  /** The gravest first. */
  conditions: [Condition, ...Condition[]];
}

export interface CaseRow extends Tally, Pick<CaseDiagnosis, 'conditions'> {
  id: string;
  /** Null for a broken case. */
  version: Hash | null;
  title: string;
  tags: string[];
  track: string | null;
  set: CaseSet;
  arch: Architecture | null;
}

const CONDITION_OF_REASON = new Map<string, Condition>([
  ['seal-mismatch', 'seal-mismatch'],
  ['passes-as-it-stands', 'passes-as-it-stands'],
  ['reference-fails', 'reference-fails'],
  ['reference-unstable', 'unstable'],
  ['empty-suite', 'empty-suite'],
  ['no-reference', 'no-reference'],
  ['tight-limit', 'tight-limit'],
]);

export function calibrationOf(competitionView: CompetitionView, subject: CaseVersion | BrokenCase): Calibration | null {
  return isBroken(subject) ? null : competitionView.store.calibrations.official(subject.hash);
}

export function diagnose(
  competitionView: CompetitionView,
  rules: Rules,
  subject: CaseVersion | BrokenCase,
): CaseDiagnosis {
  if (isBroken(subject)) {
    const problems = [{ reason: 'broken-case', message: describeProblem(subject.problem) }];
    return { conditions: ['broken'], problems, warnings: [] };
  }
  const track = rules.tracks.find(({ id }) => id === subject.settings.track);
  if (track === undefined) throw new Error(`The case ${subject.id} was read with a track that does not exist.`);
  const calibration = calibrationOf(competitionView, subject);
  const { problems, warnings } = caseHealth(competitionView.blobs, subject, track, calibration);
  if (subject.seal.status === 'mismatch') {
    const message =
      'Its files no longer match its checksums, so nobody is judged on it. Restore them, or seal it again.';
    problems.unshift({ reason: 'seal-mismatch', message });
  }
  const found = new Set<Condition>([
    ...problems.map(({ reason }) => CONDITION_OF_REASON.get(reason) ?? 'broken'),
    ...(calibration === null ? ['unchecked' as const] : []),
    ...warnings.flatMap(({ reason }) => CONDITION_OF_REASON.get(reason) ?? []),
  ]);
  const [gravest = 'healthy', ...others] = found;
  return { conditions: [gravest, ...others], problems, warnings };
}

export async function listCaseRows(summaryCache: SummaryCache): Promise<CaseRow[]> {
  const tallies = (await summaryCache.tallies()).case;
  const competitionView = await summaryCache.competitionView();
  const { rules, cases, brokenCases } = await competitionView.roster();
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
      const { conditions } = diagnose(competitionView, rules, subject);
      const arch = isBroken(subject)
        ? null
        : (subject.settings.arch ?? calibrationOf(competitionView, subject)?.venue.arch ?? null);
      const version = isBroken(subject) ? null : subject.hash;
      return { id, version, title, tags, track, set, arch, conditions, ...(tallies.get(id) ?? NO_TALLY) };
    });
}
