import { diagnoseCase, evidenceOfCase, type CaseDiagnosis } from '../../calibration/index.ts';
import { listTestRows, type CompetitionView, type TestRow } from '../../competition/index.ts';
import { InputError, type Hash } from '../../lib/index.ts';
import {
  isBroken,
  loadTree,
  type BrokenCase,
  type CaseEvidence,
  type CaseVersion,
  type Qualification,
  type TreeEntry,
} from '../../model/index.ts';
import { calibrationOf } from './case-rows.ts';
import { listWaiting, type WaitingInput } from './tests/waiting-inputs.ts';

export interface CaseView extends CaseDiagnosis {
  /** Null for a broken case. */
  version: CaseVersion | null;
  /** The logs of the unpatched build, the reference's and the control's. Null until the case has been checked. */
  logs: { asItStands: Hash | null; reference: Hash | null; control: Hash | null };
  /** Null for a broken case. */
  evidence: CaseEvidence | null;
  referenceTries: number;
  qualification: Qualification | null;
  /** Kept for programs that read it. A case is shown only once its log is stored. */
  isCopyingLog: false;
  waiting: WaitingInput[];
}

async function requireCase(competitionView: CompetitionView, id: string): Promise<CaseVersion | BrokenCase> {
  const { cases, brokenCases } = await competitionView.roster();
  const subject = [...cases, ...brokenCases].find((each) => each.id === id);
  if (subject === undefined) throw new InputError(`There is no case "${id}".`, 'Choose one from the list.');
  return subject;
}

export async function viewCase(competitionView: CompetitionView, id: string): Promise<CaseView> {
  const subject = await requireCase(competitionView, id);
  const calibration = calibrationOf(competitionView, subject);
  return {
    ...diagnoseCase(competitionView.blobs, (await competitionView.roster()).rules, subject, calibration),
    qualification: calibration?.qualification ?? null,
    version: isBroken(subject) ? null : subject,
    logs: {
      asItStands: calibration?.asItStands.build.log ?? null,
      reference: calibration?.reference[0]?.build.log ?? null,
      control: calibration?.control?.build?.log ?? null,
    },
    evidence: isBroken(subject) ? null : evidenceOfCase(subject, calibration),
    referenceTries: calibration?.reference.length ?? 0,
    isCopyingLog: false,
    waiting: listWaiting(competitionView.folder, subject.id),
  };
}

export async function listCaseSource(competitionView: CompetitionView, id: string): Promise<TreeEntry[]> {
  const subject = await requireCase(competitionView, id);
  return isBroken(subject) ? [] : [...loadTree(competitionView.blobs, subject.source)];
}

/** The case's tests, with how the unpatched source fared on each. */
export async function listCaseTests(competitionView: CompetitionView, id: string): Promise<TestRow[]> {
  const subject = await requireCase(competitionView, id);
  const calibration = calibrationOf(competitionView, subject);
  const ran = calibration?.asItStands.suites ?? null;
  return listTestRows(competitionView.blobs, isBroken(subject) ? null : subject, ran, calibration?.setAside ?? []);
}
