import { z } from 'zod';
import { listKeptAside } from '../../folder/index.ts';
import {
  addEntry,
  editDetails,
  listEntryRows,
  readDetails,
  removeEntry,
  restoreEntry,
  viewEntry,
} from '../../workflows/entries/index.ts';
import { competitionOf, summaryCacheOf, router, valid } from '../routing.ts';

const teamSchema = z.object({ team: z.string() });
const texts = z.array(z.string().trim().min(1));
const changesSchema = z.strictObject({
  name: z.string().trim().optional(),
  members: texts.optional(),
  tracks: texts.optional(),
  disclosures: z.record(z.string().trim().min(1), z.string().trim()).optional(),
});
const editSchema = teamSchema.extend({ edit: z.union([changesSchema, z.string()]) });
const addSchema = z.object({
  team: z.string(),
  place: z.string(),
  case: z.string().optional(),
  replace: z.union([z.boolean(), z.literal('cases')]),
});

export default router()
  .get('/list', async (c) => c.json(await listEntryRows(summaryCacheOf(c))))
  .get('/view', valid('query', teamSchema), async (c) =>
    c.json(await viewEntry(competitionOf(c), c.req.valid('query').team)),
  )
  .get('/details', valid('query', teamSchema), async (c) =>
    c.json(await readDetails(competitionOf(c), c.req.valid('query').team)),
  )
  .post('/details', valid('json', editSchema), async (c) => {
    const { team, edit } = c.req.valid('json');
    await editDetails(competitionOf(c), team, edit);
    await competitionOf(c).refresh();
    return c.json({});
  })
  .get('/removed', (c) => c.json(listKeptAside(competitionOf(c).folder, 'entry')))
  .post('/remove', valid('json', teamSchema), async (c) => {
    const kept = await removeEntry(competitionOf(c), c.req.valid('json').team);
    await competitionOf(c).refresh();
    return c.json(kept);
  })
  .post('/restore', valid('json', z.object({ id: z.string() })), async (c) => {
    const kept = await restoreEntry(competitionOf(c), c.req.valid('json').id);
    await competitionOf(c).refresh();
    return c.json(kept);
  })
  .post('/add', valid('json', addSchema), async (c) => {
    const competition = competitionOf(c);
    const { place, ...entry } = c.req.valid('json');
    const dropped = c.var.session.places.path(place);
    const added = await addEntry(competition, { ...entry, dropped });
    if (added.status === 'added') await competition.refresh();
    return c.json(added);
  });
