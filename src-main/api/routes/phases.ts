import { reviewerName } from '../../competition/index.ts';
import { RUNNER_KINDS } from '../../model/index.ts';
import {
  addVersion,
  feedbackPage,
  feedbackText,
  makeFeedback,
  selectVersion,
  zipAllFeedback,
} from '../../workflows/entries/index.ts';
import { amend, freeze } from '../../workflows/final/index.ts';
import { cleanUp } from '../../workflows/upkeep/index.ts';
import { missingEngine } from '../jobs/on-engine.ts';
import { attachment, competitionOf, router, summaryCacheOf, valid } from '../routing.ts';
import { z } from 'zod';

const runner = z.enum(RUNNER_KINDS).optional();
const received = z.string().optional();
const amendSchema = z.object({ reason: z.string(), rules: z.boolean(), cases: z.array(z.string()).optional() });

export default router()
  .get('/', async (c) =>
    c.json(await summaryCacheOf(c).query('phases', competitionOf(c).runs.lastSummary?.drift ?? [])),
  )
  .get('/scores', async (c) => c.json(await summaryCacheOf(c).query('versionScores', undefined)))
  .get('/history', async (c) => c.json(await summaryCacheOf(c).query('rankHistory', undefined)))
  .post('/add', valid('json', z.object({ team: z.string(), place: z.string(), received })), async (c) => {
    const { place, ...request } = c.req.valid('json');
    return c.json(await addVersion(competitionOf(c), { ...request, path: c.var.session.places.path(place) }));
  })
  .post('/select', valid('json', z.object({ team: z.string(), version: z.string(), received })), async (c) =>
    c.json(await selectVersion(competitionOf(c), { ...c.req.valid('json'), who: reviewerName() })),
  )
  .post('/freeze', valid('json', z.object({ runner })), async (c) => {
    const [competition, request] = [competitionOf(c), { ...c.req.valid('json'), who: reviewerName() }];
    const freezing = competition.jobs.start({ kind: 'pinning' }, ({ signal }) =>
      freeze(competition, { ...request, signal }),
    );
    return c.json(await missingEngine(freezing));
  })
  .post('/amend', valid('json', amendSchema), async (c) => {
    const [competition, request] = [competitionOf(c), { ...c.req.valid('json'), who: reviewerName() }];
    return c.json(
      await competition.jobs.start({ kind: 'pinning' }, ({ signal }) => amend(competition, { ...request, signal })),
    );
  })
  .post('/feedback', valid('json', z.object({ team: z.string(), html: z.boolean().optional() })), async (c) => {
    const { team, html } = c.req.valid('json');
    const feedback = await makeFeedback(competitionOf(c), team);
    return attachment(`feedback-${team}.${html ? 'html' : 'txt'}`, (html ? feedbackPage : feedbackText)(feedback));
  })
  .post('/all-feedback', async (c) => attachment('feedback.zip', await zipAllFeedback(competitionOf(c))))
  .post('/gc-preview', async (c) => c.json(await cleanUp(competitionOf(c), { dryRun: true })))
  .post('/gc', async (c) => c.json(await cleanUp(competitionOf(c), { dryRun: false })));
