import { z } from 'zod';
import { RUNNER_KINDS } from '../../model/index.ts';
import { missingEngine } from '../jobs/on-engine.ts';
import { beginWatching, stopWatching, watchStateOf } from '../jobs/watching.ts';
import { competitionOf, router, valid } from '../routing.ts';

export default router()
  .get('/', (c) => c.json(watchStateOf(competitionOf(c))))
  .post('/start', valid('json', z.object({ runner: z.enum(RUNNER_KINDS).optional() })), async (c) =>
    c.json(await missingEngine(beginWatching(c.var.session, c.req.valid('json').runner))),
  )
  .post('/stop', async (c) => {
    await stopWatching(competitionOf(c));
    return c.json({});
  });
