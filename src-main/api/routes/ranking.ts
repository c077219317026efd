import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { EXPORT_FORMATS, EXPORT_SCOPES, exportRanking, verifyBundle } from '../../export/index.ts';
import { isFolder } from '../../folder/index.ts';
import { InputError } from '../../lib/index.ts';
import { CASE_SETS } from '../../model/index.ts';
import { checkMayExport } from '../../workflows/entries/index.ts';
import { attachment, competitionOf, summaryCacheOf, router, valid } from '../routing.ts';

const set = z.enum(CASE_SETS).optional();

const exportSchema = z.object({
  format: z.enum(EXPORT_FORMATS),
  scope: z.enum(EXPORT_SCOPES),
  anonymous: z.boolean(),
  track: z.string().optional(),
  set,
});

export default router()
  .get('/report', valid('query', z.object({ set })), async (c) => {
    const { summary, checking } = await summaryCacheOf(c).latest();
    const report = summary.reports[c.req.valid('query').set ?? summary.set];
    return c.json({ report, hasHiddenSet: summary.hasHiddenSet, checking });
  })
  .get('/duel', valid('query', z.object({ track: z.string(), a: z.string(), b: z.string(), set })), async (c) =>
    c.json(await summaryCacheOf(c).query('duel', c.req.valid('query'))),
  )
  .get('/tie', valid('query', z.object({ track: z.string(), team: z.string(), set })), async (c) =>
    c.json(await summaryCacheOf(c).query('tie', c.req.valid('query'))),
  )
  .post('/export', valid('json', exportSchema), async (c) => {
    const snapshot = await competitionOf(c).snapshot();
    checkMayExport(snapshot, c.req.valid('json').scope);
    const { fileName, bytes } = await exportRanking(snapshot, c.req.valid('json'), competitionOf(c).blobs);
    return attachment(fileName, bytes);
  })
  .post('/verify', valid('json', z.object({ place: z.string(), hash: z.string().optional() })), async (c) => {
    const { place, hash } = c.req.valid('json');
    const path = c.var.session.places.path(place);
    if (isFolder(path)) throw new InputError('This is a folder.', 'Drop the zip as it was exported.');
    return c.json(await verifyBundle(await readFile(path), hash));
  });
