import { z } from 'zod';
import { applyChange, reviewerName } from '../../competition/index.ts';
import {
  addAppeal,
  appealSchema,
  findAppeal,
  findRemedies,
  planRelease,
  REMEDY_WORDS,
} from '../../workflows/appeals/index.ts';
import { competitionOf, router, summaryCacheOf, valid } from '../routing.ts';

// An appeal is answered as an item of the inbox, through triage.ts.
export default router()
  .get('/', async (c) => c.json(await summaryCacheOf(c).query('appeals', undefined)))
  .get('/remedies', valid('query', z.object({ appeal: z.string(), blind: z.stringbool() })), async (c) => {
    const [competition, { appeal: id, blind }] = [competitionOf(c), c.req.valid('query')];
    const journal = competition.store.journal.all();
    const appeal = findAppeal(journal, id);
    const remedies = appeal.answer?.decision.remedies ?? findRemedies(competition.store, { journal }, appeal);
    const { rows } = await summaryCacheOf(c).query('journal', blind);
    return c.json(
      remedies.map(({ means, entry }) => {
        const row = rows.find((each) => each.id === entry);
        return row === undefined ? REMEDY_WORDS[means] : `${row.what} (${row.who}).`;
      }),
    );
  })
  .post('/add', valid('json', appealSchema.extend({ team: z.string(), received: z.string().optional() })), async (c) =>
    c.json(await addAppeal(competitionOf(c), { ...c.req.valid('json'), who: reviewerName() })),
  )
  .post('/release', valid('json', z.object({ reason: z.string() })), async (c) => {
    const competition = competitionOf(c);
    applyChange(competition, await planRelease(competition), { who: reviewerName(), why: c.req.valid('json').reason });
    return c.json({});
  });
