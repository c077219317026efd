import { beginRun } from '../jobs/judging.ts';
import { missingEngine } from '../jobs/on-engine.ts';
import { runRequestSchema, selectionSchema } from '../jobs/run-body.ts';
import { competitionOf, router, valid } from '../routing.ts';
import { z } from 'zod';

export default router()
  .post('/start', valid('json', runRequestSchema), async (c) =>
    c.json(await missingEngine(beginRun(c.var.session, c.req.valid('json')))),
  )
  .post('/cancel', valid('json', z.object({ selection: selectionSchema.optional() })), (c) => {
    competitionOf(c).runs.cancel(c.req.valid('json').selection);
    return c.json({});
  });
