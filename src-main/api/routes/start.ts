import { existsSync } from 'node:fs';
import { z } from 'zod';
import { initCompetition } from '../../folder/index.ts';
import { diagnose } from '../../sandbox/index.ts';
import { copyDemo } from '../../workflows/demo/index.ts';
import { judgeUnattended } from '../jobs/judging.ts';
import { router, valid } from '../routing.ts';
import { forgetCompetition, recentCompetitions } from '../session/recent.ts';

const place = valid('json', z.object({ place: z.string() }));

export default router()
  .get('/recent', (c) =>
    c.json(
      recentCompetitions().map((recent) => ({
        ...recent,
        place: c.var.session.places.add(recent.folder).id,
        missing: !existsSync(recent.folder),
      })),
    ),
  )
  .get('/health', async (c) =>
    c.json(await diagnose({ folder: c.var.session.competition?.folder, startsNothing: true })),
  )
  .post('/doctor', async (c) => c.json(await diagnose({ folder: c.var.session.competition?.folder })))
  .post('/open', place, async (c) => {
    const { session } = c.var;
    await session.open(session.places.path(c.req.valid('json').place));
    return c.json({});
  })
  .post('/create', place, async (c) => {
    const { session } = c.var;
    const folder = session.places.path(c.req.valid('json').place);
    initCompetition(folder);
    await session.open(folder);
    return c.json({});
  })
  .post('/demo', async (c) => {
    const { session } = c.var;
    await session.open(await copyDemo());
    if (!session.isRunning()) judgeUnattended(session);
    return c.json({});
  })
  .post('/forget', place, (c) => {
    forgetCompetition(c.var.session.places.path(c.req.valid('json').place));
    return c.json({});
  })
  .post('/close', async (c) => {
    await c.var.session.close();
    return c.json({});
  });
