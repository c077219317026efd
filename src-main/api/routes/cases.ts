import { z } from 'zod';
import type { Docket } from '../../court/docket.ts';
import { isBroken } from '../../judge/pairs.ts';
import { InputError } from '../../model/errors.ts';
import type { Hash } from '../../model/hash.ts';
import type { BrokenCase, CaseVersion } from '../../model/roster.ts';
import { loadTree } from '../../model/tree.ts';
import { calibrationOf, diagnose, listCaseRows, type Diagnosis } from '../evidence/case-rows.ts';
import { listTestRows } from '../evidence/test-rows.ts';
import { deskOf, router, valid } from '../routing.ts';

export interface CaseView extends Diagnosis {
  /** Null for a broken case. */
  version: CaseVersion | null;
  /** Of its builds as it stands and with the reference, once it has been checked. */
  logs: { asItStands: Hash | null; reference: Hash | null };
  referenceTries: number;
  /** Its failure log is not stored yet, so its version and its checksums are not the real ones. */
  isCopyingLog: boolean;
}

const ofCase = valid('query', z.object({ case: z.string() }));

async function requireCase(docket: Docket, id: string): Promise<CaseVersion | BrokenCase> {
  const { cases, brokenCases } = await docket.roster();
  const subject = [...cases, ...brokenCases].find((each) => each.id === id);
  if (subject === undefined) throw new InputError(`There is no case "${id}".`, 'Choose one from the list.');
  return subject;
}

export default router()
  .get('/list', async (c) => c.json(await listCaseRows(deskOf(c))))
  .get('/view', ofCase, async (c) => {
    const docket = await deskOf(c).docket();
    const subject = await requireCase(docket, c.req.valid('query').case);
    const calibration = calibrationOf(docket, subject);
    const view: CaseView = {
      ...diagnose(docket, (await docket.roster()).rules, subject),
      version: isBroken(subject) ? null : subject,
      logs: {
        asItStands: calibration?.asItStands.build.log ?? null,
        reference: calibration?.reference[0]?.build.log ?? null,
      },
      referenceTries: calibration?.reference.length ?? 0,
      isCopyingLog: !isBroken(subject) && deskOf(c).standIns.has(subject.failureLog?.blob ?? ''),
    };
    return c.json(view);
  })
  .get('/source', ofCase, async (c) => {
    const docket = await deskOf(c).docket();
    const subject = await requireCase(docket, c.req.valid('query').case);
    return c.json(isBroken(subject) ? [] : [...loadTree(docket.blobs, subject.source)]);
  })
  .get('/tests', ofCase, async (c) => {
    const docket = await deskOf(c).docket();
    const subject = await requireCase(docket, c.req.valid('query').case);
    const calibration = calibrationOf(docket, subject);
    const ran = calibration?.asItStands.suites ?? null;
    return c.json(listTestRows(docket.blobs, isBroken(subject) ? null : subject, ran, calibration?.setAside ?? []));
  });
