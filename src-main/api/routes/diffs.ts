import { z } from 'zod';
import { diffBetween, findCase } from '../../competition/index.ts';
import { competitionOf, router, summaryCacheOf, valid } from '../routing.ts';

/** `source`, `reference`, or an attempt's id and the index of one of its patches, as in `12:0`. */
const side = z.string().regex(/^(source|reference|\d{1,15}:\d)$/);

export default router()
  .get('/between', valid('query', z.object({ case: z.string(), from: side, to: side })), async (c) => {
    return c.json(await diffBetween(competitionOf(c), c.req.valid('query')));
  })
  .get('/choices', valid('query', z.object({ case: z.string() })), async (c) => {
    const competition = competitionOf(c);
    const caseId = c.req.valid('query').case;
    const patches = await summaryCacheOf(c).query('appliedPatches', caseId);
    return c.json({ hasReference: Boolean((await findCase(competition, caseId))?.reference), patches });
  });
