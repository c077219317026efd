import { diagnoseCase, evidenceOfCase, type CaseDiagnosis } from '../../calibration/index.ts';
import { listTestRows, type CompetitionView } from '../../competition/index.ts';
import { InputError, type Hash } from '../../lib/index.ts';
import {
  isBroken,
  loadTree,
  type BrokenCase,
  type CaseEvidence,
  type CaseVersion,
  type Qualification,
} from '../../model/index.ts';
import { calibrationOf, listCaseRows, listWaiting, type WaitingInput } from '../../workflows/cases/index.ts';
import { idInPlace } from '../look-up.ts';
import { competitionOf, router, summaryCacheOf, valid } from '../routing.ts';
import { z } from 'zod';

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

const ofCase = valid('query', z.object({ case: z.string() }));

async function requireCase(competitionView: CompetitionView, id: string): Promise<CaseVersion | BrokenCase> {
  const { cases, brokenCases } = await competitionView.roster();
  const subject = [...cases, ...brokenCases].find((each) => each.id === id);
  if (subject === undefined) throw new InputError(`There is no case "${id}".`, 'Choose one from the list.');
  return subject;
}

export default router()
  .get('/list', async (c) => c.json(await listCaseRows(summaryCacheOf(c))))
  .get('/logs-being-stored', (c) =>
    c.json(
      summaryCacheOf(c)
        .logsBeingStored()
        .map((log) => ({ case: log.case, log: idInPlace(log.case) })),
    ),
  )
  .get('/view', ofCase, async (c) => {
    const competitionView = competitionOf(c);
    const subject = await requireCase(competitionView, c.req.valid('query').case);
    const calibration = calibrationOf(competitionView, subject);
    const view: CaseView = {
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
    return c.json(view);
  })
  .get('/source', ofCase, async (c) => {
    const competitionView = competitionOf(c);
    const subject = await requireCase(competitionView, c.req.valid('query').case);
    return c.json(isBroken(subject) ? [] : [...loadTree(competitionView.blobs, subject.source)]);
  })
  .get('/tests', ofCase, async (c) => {
    const competitionView = competitionOf(c);
    const subject = await requireCase(competitionView, c.req.valid('query').case);
    const calibration = calibrationOf(competitionView, subject);
    const ran = calibration?.asItStands.suites ?? null;
    return c.json(
      listTestRows(competitionView.blobs, isBroken(subject) ? null : subject, ran, calibration?.setAside ?? []),
    );
  });
