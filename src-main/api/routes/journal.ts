import { z } from 'zod';
import type { Court } from '../../court/court.ts';
import { reviewerName, reviewerSettings } from '../../platform/reviewer.ts';
import { showPreview } from '../../triage/blind.ts';
import { readJournalFile, writeJournalFile } from '../../triage/journal-file.ts';
import { viewJournal } from '../../triage/journal-rows.ts';
import { compareJournals, planMerge, SIDES, viewMerge, type Merge } from '../../triage/merge.ts';
import { enact, foresee } from '../../triage/plan.ts';
import { planUndo } from '../../triage/undo.ts';
import { attachment, courtOf, router, valid } from '../routing.ts';
import { withSight } from '../with-sight.ts';

const undoSchema = z.object({ entries: z.array(z.string()).min(1), blind: z.boolean().default(false) });
const mergeSchema = z.object({ place: z.string(), blind: z.boolean() });
const choicesSchema = mergeSchema.extend({ choices: z.record(z.string(), z.enum(SIDES)) });
const reason = { reason: z.string() };

async function mergeFrom(court: Court, path: string): Promise<Merge> {
  const { rules, journal } = await court.snapshot();
  return compareJournals(journal, readJournalFile(path, rules.name));
}

export default router()
  .get('/reviewer', (c) => c.json(reviewerSettings.read()))
  .post('/reviewer', valid('json', z.object({ name: z.string().trim().min(1) })), (c) => {
    reviewerSettings.write(c.req.valid('json'));
    return c.json({});
  })
  .get('/list', valid('query', z.object({ blind: z.stringbool() })), async (c) => {
    const court = courtOf(c);
    return c.json(
      await withSight(court, c.req.valid('query').blind, (sight) => viewJournal(court.store.journal.all(), sight)),
    );
  })
  .get('/export', async (c) => attachment('journal.json', writeJournalFile(await courtOf(c).snapshot())))
  .post('/undo-preview', valid('json', undoSchema), async (c) => {
    const [court, { entries, blind }] = [courtOf(c), c.req.valid('json')];
    return c.json(
      await withSight(court, blind, async (sight) =>
        showPreview(await foresee(court, planUndo(court, entries)), sight),
      ),
    );
  })
  .post('/undo', valid('json', undoSchema.extend(reason)), async (c) => {
    const [court, { entries, blind, reason: why }] = [courtOf(c), c.req.valid('json')];
    await withSight(court, blind, () => enact(court, planUndo(court, entries), { who: reviewerName(), why }));
    return c.json({});
  })
  .post('/compare', valid('json', mergeSchema), async (c) => {
    const [court, { place, blind }] = [courtOf(c), c.req.valid('json')];
    const merge = await mergeFrom(court, c.var.session.places.path(place));
    return c.json(await withSight(court, blind, (sight) => viewMerge(merge, sight)));
  })
  .post('/merge-preview', valid('json', choicesSchema), async (c) => {
    const [court, { place, blind, choices }] = [courtOf(c), c.req.valid('json')];
    const plan = planMerge(await mergeFrom(court, c.var.session.places.path(place)), (id) => choices[id]);
    return c.json(await withSight(court, blind, async (sight) => showPreview(await foresee(court, plan), sight)));
  })
  .post('/merge', valid('json', choicesSchema.extend(reason)), async (c) => {
    const [court, { place, choices, reason: why }] = [courtOf(c), c.req.valid('json')];
    const plan = planMerge(await mergeFrom(court, c.var.session.places.path(place)), (id) => choices[id]);
    enact(court, plan, { who: reviewerName(), why });
    return c.json({});
  });
