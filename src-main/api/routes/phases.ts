import { z } from 'zod';
import { NoEngineError } from '../../court/choose-runner.ts';
import { writeZip } from '../../export/zip.ts';
import { describeDrift } from '../../model/pins.ts';
import { CASE_SETS, RUNNER_KINDS } from '../../model/vocabulary.ts';
import { cleanUp } from '../../phases/clean-up.ts';
import { feedbackText } from '../../phases/feedback-text.ts';
import { makeFeedback } from '../../phases/feedback.ts';
import { amend, freeze } from '../../phases/freeze.ts';
import { addVersion, listVersions, selectVersion } from '../../phases/intake.ts';
import { rankHistory } from '../../phases/rank-history.ts';
import { reviewerName } from '../../platform/reviewer.ts';
import { editionOf } from '../../scoring/editions.ts';
import { attachment, courtOf, router, valid } from '../routing.ts';

const runner = z.enum(RUNNER_KINDS).optional();
const received = z.string().optional();

export default router()
  .get('/', async (c) => {
    const court = courtOf(c);
    const { roster, frozen } = await court.reading();
    const snapshot = await court.snapshot();
    const { cases, amendments = [] } = snapshot;
    const drift = [
      ...(frozen?.drift ?? []),
      ...(court.runs.lastSummary?.drift ?? []).filter(({ kind }) => kind === 'image'),
    ];
    return c.json({
      deadline: roster.rules.cadence.deadline ?? null,
      teams: roster.entries.map(({ team }) => team),
      sets: CASE_SETS.map((set) => ({ set, cases: cases.filter((each) => each.set === set).length })),
      frozen: frozen && {
        hash: frozen.hash,
        runner: frozen.pins.runner,
        evaluator: frozen.pins.evaluator.version,
        images: frozen.pins.images.length,
        edition: editionOf(snapshot),
        amendments: amendments.map(({ changes }) => changes.join(' ')),
        drift: drift.map(describeDrift),
        rulesDiffer: drift.some(({ kind }) => kind === 'rules'),
      },
      versions: await listVersions(court),
    });
  })
  .get('/history', async (c) => c.json(await rankHistory(courtOf(c))))
  .post('/add', valid('json', z.object({ team: z.string(), place: z.string(), received })), async (c) => {
    const { place, ...request } = c.req.valid('json');
    return c.json(await addVersion(courtOf(c), { ...request, path: c.var.session.places.path(place) }));
  })
  .post('/select', valid('json', z.object({ team: z.string(), version: z.string(), received })), async (c) =>
    c.json(await selectVersion(courtOf(c), { ...c.req.valid('json'), who: reviewerName() })),
  )
  .post('/freeze', valid('json', z.object({ runner })), async (c) => {
    try {
      await freeze(courtOf(c), { ...c.req.valid('json'), who: reviewerName() });
      return c.json({ noEngine: null });
    } catch (error) {
      if (error instanceof NoEngineError) return c.json({ noEngine: error.problem.cause });
      throw error;
    }
  })
  .post('/amend', valid('json', z.object({ reason: z.string(), rules: z.boolean() })), async (c) =>
    c.json(await amend(courtOf(c), { ...c.req.valid('json'), who: reviewerName() })),
  )
  .post('/feedback', valid('json', z.object({ team: z.string() })), async (c) => {
    const { team } = c.req.valid('json');
    return attachment(`feedback-${team}.txt`, feedbackText(await makeFeedback(courtOf(c), team)));
  })
  .post('/all-feedback', async (c) => {
    const court = courtOf(c);
    const reports = [];
    for (const { team } of (await court.roster()).entries)
      reports.push({ name: `feedback-${team}.txt`, bytes: Buffer.from(feedbackText(await makeFeedback(court, team))) });
    return attachment('feedback.zip', await writeZip(reports));
  })
  .post('/gc-preview', async (c) => c.json(await cleanUp(courtOf(c), { dryRun: true })))
  .post('/gc', async (c) => c.json(await cleanUp(courtOf(c), { dryRun: false })));
