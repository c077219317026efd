import { RUNNER_KINDS } from '../../model/index.ts';
import { lookAtEntry } from '../../workflows/dry-run/index.ts';
import { beginDryRun, viewDryRun } from '../jobs/dry-runs.ts';
import { missingEngine } from '../jobs/on-engine.ts';
import { competitionOf, router, summaryCacheOf, valid } from '../routing.ts';
import { z } from 'zod';

const placeSchema = z.object({ place: z.string() });
const startSchema = placeSchema.extend({ cases: z.array(z.string()).min(1), runner: z.enum(RUNNER_KINDS).optional() });

export default router()
  .get('/cases', async (c) => {
    const { cases } = await competitionOf(c).roster();
    return c.json(cases.map(({ id, settings: { track, set } }) => ({ id, track, set })));
  })
  .get('/latest', async (c) => c.json({ run: await viewDryRun(summaryCacheOf(c)) }))
  .post('/look', valid('json', placeSchema), async (c) =>
    c.json(await lookAtEntry(competitionOf(c), c.var.session.places.path(c.req.valid('json').place))),
  )
  .post('/start', valid('json', startSchema), async (c) => {
    const { place, ...request } = c.req.valid('json');
    const { session } = c.var;
    return c.json(await missingEngine(beginDryRun(session, { ...request, path: session.places.path(place) })));
  })
  .post('/cancel', (c) => {
    competitionOf(c).jobs.cancel('dry-run');
    return c.json({});
  });
