import { z } from 'zod';
import { inspectAgent } from '../../agent/index.ts';
import { NoEngineError } from '../../competition/index.ts';
import { RUNNER_KINDS } from '../../model/index.ts';
import { beginDryRun, cancelDryRun, isAgent, viewDryRun } from '../jobs/dry-runs.ts';
import { competitionOf, router, valid } from '../routing.ts';

const placeSchema = z.object({ place: z.string() });
const startSchema = placeSchema.extend({ cases: z.array(z.string()).min(1), runner: z.enum(RUNNER_KINDS).optional() });

export default router()
  .get('/cases', async (c) => {
    const { cases } = await competitionOf(c).roster();
    return c.json(cases.map(({ id, settings: { track, set } }) => ({ id, track, set })));
  })
  .get('/latest', async (c) => c.json({ run: await viewDryRun(competitionOf(c)) }))
  .post('/look', valid('json', placeSchema), async (c) => {
    const path = c.var.session.places.path(c.req.valid('json').place);
    const inspection = isAgent(path) ? await inspectAgent(path) : null;
    return c.json({
      what: inspection === null ? 'Patches' : 'Agent',
      title: inspection?.ok ? `${inspection.manifest.name} ${inspection.manifest.version}` : null,
      problem: inspection?.ok === false ? inspection.problem : null,
    });
  })
  .post('/start', valid('json', startSchema), async (c) => {
    const { place, ...request } = c.req.valid('json');
    const { session } = c.var;
    const noEngine = await beginDryRun(session, { ...request, path: session.places.path(place) }).then(
      () => null,
      (error: unknown) => {
        if (error instanceof NoEngineError) return error.problem.cause;
        throw error;
      },
    );
    return c.json({ noEngine });
  })
  .post('/cancel', (c) => {
    cancelDryRun(competitionOf(c));
    return c.json({});
  });
