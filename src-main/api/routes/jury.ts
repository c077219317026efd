import { z } from 'zod';
import { addJuror, listJurors, withdrawJuror } from '../../workflows/jury/index.ts';
import { competitionOf, router, valid } from '../routing.ts';

const jurorSchema = z.object({ name: z.string(), teams: z.array(z.string()), readOnly: z.boolean() });

export default router()
  .get('/list', async (c) => {
    const competition = competitionOf(c);
    const teams = (await competition.roster()).entries.map(({ team }) => team);
    return c.json({ jurors: await listJurors(competition), teams });
  })
  .post('/add', valid('json', jurorSchema), async (c) => {
    const juror = await addJuror(competitionOf(c), c.req.valid('json'));
    c.var.session.changed();
    return c.json(juror);
  })
  .post('/withdraw', valid('json', jurorSchema.pick({ name: true })), (c) => {
    withdrawJuror(competitionOf(c), c.req.valid('json').name);
    c.var.session.changed();
    return c.json({});
  });
