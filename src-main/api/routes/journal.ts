import { applyChange, previewChange, reviewerName, reviewerSettings } from '../../competition/index.ts';
import {
  planMerge,
  planUndo,
  readMerge,
  showPreview,
  SIDES,
  viewMerge,
  withTeamView,
  writeJournalFile,
} from '../../workflows/triage/index.ts';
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
    const [competition, { entries, blind }] = [competitionOf(c), c.req.valid('json')];
    return c.json(
      await withTeamView(competition, blind, async (teamView) =>
        showPreview(await previewChange(competition, await planUndo(competition, entries)), teamView),
      ),
    );
  })
  .post('/undo', valid('json', undoSchema.extend(reason)), async (c) => {
    const [competition, { entries, blind, reason: why }] = [competitionOf(c), c.req.valid('json')];
    await withTeamView(competition, blind, async () =>
      applyChange(competition, await planUndo(competition, entries), { who: reviewerName(), why }),
    );
    return c.json({});
  })
  .post('/compare', valid('json', mergeSchema), async (c) => {
    const [competition, { place, blind }] = [competitionOf(c), c.req.valid('json')];
    const merge = await readMerge(competition, c.var.session.places.path(place));
    return c.json(await withTeamView(competition, blind, (teamView) => viewMerge(merge, teamView)));
  })
  .post('/merge-preview', valid('json', choicesSchema), async (c) => {
    const [competition, { place, blind, choices }] = [competitionOf(c), c.req.valid('json')];
    const merge = await readMerge(competition, c.var.session.places.path(place));
    const plan = await planMerge(competition, merge, (id) => choices[id]);
    return c.json(
      await withTeamView(competition, blind, async (teamView) =>
        showPreview(await previewChange(competition, plan), teamView),
      ),
    );
  })
  .post('/merge', valid('json', choicesSchema.extend(reason)), async (c) => {
    const [competition, { place, choices, reason: why }] = [competitionOf(c), c.req.valid('json')];
    const merge = await readMerge(competition, c.var.session.places.path(place));
    const plan = await planMerge(competition, merge, (id) => choices[id]);
    applyChange(competition, plan, { who: reviewerName(), why });
    return c.json({});
  });
