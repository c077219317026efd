import { z } from 'zod';
import { NoEngineError } from '../../competition/index.ts';
import { beginRun } from '../jobs/judging.ts';
import { runRequestSchema, selectionSchema } from '../jobs/run-body.ts';
import { competitionOf, router, valid } from '../routing.ts';

export default router()
  .post('/start', valid('json', runRequestSchema), async (c) => {
    const noEngine = await beginRun(c.var.session, c.req.valid('json')).then(
      () => null,
      (error: unknown) => {
        if (error instanceof NoEngineError) return error.problem.cause;
        throw error;
      },
    );
    return c.json({ noEngine });
  })
  .post('/cancel', valid('json', z.object({ selection: selectionSchema.optional() })), (c) => {
    competitionOf(c).runs.cancel(c.req.valid('json').selection);
    return c.json({});
  });
