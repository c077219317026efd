import { z } from 'zod';
import type { Court } from '../../court/court.ts';
import { isBroken } from '../../judge/pairs.ts';
import { InputError } from '../../model/errors.ts';
import type { Hash } from '../../model/hash.ts';
import type { BrokenCase, CaseVersion } from '../../model/roster.ts';
import { loadTree } from '../../model/tree.ts';
import { calibrationOf, diagnose, listCaseRows, type Diagnosis } from '../evidence/case-rows.ts';
import { listTestRows } from '../evidence/test-rows.ts';
import { courtOf, router, valid } from '../routing.ts';

export interface CaseView extends Diagnosis {
  /** Null for a broken case. */
  version: CaseVersion | null;
  /** Of its builds as it stands and with the reference, once it has been checked. */
  logs: { asItStands: Hash | null; reference: Hash | null };
  referenceTries: number;
}

const ofCase = valid('query', z.object({ case: z.string() }));

async function requireCase(court: Court, id: string): Promise<CaseVersion | BrokenCase> {
  const { cases, brokenCases } = await court.roster();
  const subject = [...cases, ...brokenCases].find((each) => each.id === id);
  if (subject === undefined) throw new InputError(`There is no case "${id}".`, 'Choose one from the list.');
  return subject;
}

export default router()
  .get('/list', async (c) => c.json(await listCaseRows(courtOf(c))))
  .get('/view', ofCase, async (c) => {
    const court = courtOf(c);
    const subject = await requireCase(court, c.req.valid('query').case);
    const calibration = calibrationOf(court, subject);
    const view: CaseView = {
      ...diagnose(court, (await court.roster()).rules, subject),
      version: isBroken(subject) ? null : subject,
      logs: {
        asItStands: calibration?.asItStands.build.log ?? null,
        reference: calibration?.reference[0]?.build.log ?? null,
      },
      referenceTries: calibration?.reference.length ?? 0,
    };
    return c.json(view);
  })
  .get('/source', ofCase, async (c) => {
    const subject = await requireCase(courtOf(c), c.req.valid('query').case);
    return c.json(isBroken(subject) ? [] : [...loadTree(courtOf(c).blobs, subject.source)]);
  })
  .get('/tests', ofCase, async (c) => {
    const court = courtOf(c);
    const subject = await requireCase(court, c.req.valid('query').case);
    const calibration = calibrationOf(court, subject);
    const ran = calibration?.asItStands.suites ?? null;
    return c.json(listTestRows(court.blobs, isBroken(subject) ? null : subject, ran, calibration?.setAside ?? []));
  });
