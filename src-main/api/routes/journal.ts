import { reviewerSettings } from '../../competition/index.ts';
import { SIDES, writeJournalFile } from '../../workflows/triage/index.ts';
import { decide } from '../decide.ts';
import { attachment, competitionOf, router, summaryCacheOf, valid } from '../routing.ts';
import { z } from 'zod';

const undoSchema = z.object({ entries: z.array(z.string()).min(1), blind: z.boolean().default(false) });
const mergeSchema = z.object({ place: z.string(), blind: z.boolean() });
const choicesSchema = mergeSchema.extend({ choices: z.record(z.string(), z.enum(SIDES)) });
const reason = { reason: z.string() };

export default router()
  .get('/reviewer', ({ var: { juror }, json }) => json({ name: juror?.name ?? reviewerSettings.read().name, juror }))
  .post('/reviewer', valid('json', z.object({ name: z.string().trim().min(1) })), (c) => {
    reviewerSettings.write(c.req.valid('json'));
    return c.json({});
  })
  .get('/list', valid('query', z.object({ blind: z.stringbool() })), async (c) =>
    c.json(await summaryCacheOf(c).query('journal', c.req.valid('query').blind)),
  )
  .get('/export', async (c) => attachment('journal.json', writeJournalFile(await competitionOf(c).snapshot())))
  .post('/undo-preview', valid('json', undoSchema), async (c) => {
    const { entries, blind } = c.req.valid('json');
    return c.json(await summaryCacheOf(c).query('preview', { act: { kind: 'undo', entries }, blind }));
  })
  .post('/undo', valid('json', undoSchema.extend(reason)), async (c) => {
    const { entries, ...rest } = c.req.valid('json');
    await decide(summaryCacheOf(c), { act: { kind: 'undo', entries }, ...rest });
    return c.json({});
  })
  .post('/compare', valid('json', mergeSchema), async (c) => {
    const { place, blind } = c.req.valid('json');
    return c.json(await summaryCacheOf(c).query('mergeView', { file: c.var.session.places.path(place), blind }));
  })
  .post('/merge-preview', valid('json', choicesSchema), async (c) => {
    const { place, choices, blind } = c.req.valid('json');
    const file = c.var.session.places.path(place);
    return c.json(await summaryCacheOf(c).query('preview', { act: { kind: 'merge', file, choices }, blind }));
  })
  .post('/merge', valid('json', choicesSchema.extend(reason)), async (c) => {
    const { place, choices, ...rest } = c.req.valid('json');
    const file = c.var.session.places.path(place);
    await decide(summaryCacheOf(c), { act: { kind: 'merge', file, choices }, ...rest });
    return c.json({});
  });
