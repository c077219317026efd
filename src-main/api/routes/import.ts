import { z } from 'zod';
import { ARCHITECTURES, CASE_SETS, text } from '../../model/index.ts';
import { groupSkipped, IMPORT_KINDS, importInto, summarizeImport } from '../../workflows/import/index.ts';
import { competitionOf, router, valid } from '../routing.ts';

const requestSchema = z.object({
  kind: z.enum(IMPORT_KINDS),
  place: z.string(),
  dryRun: z.boolean(),
  image: text.optional(),
  track: text.optional(),
  arch: z.enum(ARCHITECTURES).optional(),
  sourceArch: z.enum(ARCHITECTURES).optional(),
  withoutPatch: text.optional(),
  id: text.optional(),
  team: text.optional(),
  set: z.enum(CASE_SETS).optional(),
  tags: z.array(text).optional(),
  prefix: text.optional(),
});

export default router().post('/run', valid('json', requestSchema), async (c) => {
  const { place, ...request } = c.req.valid('json');
  const { session } = c.var;
  const report = await importInto(competitionOf(c), { ...request, source: session.places.path(place) });
  if (!request.dryRun) await session.refresh();
  const summary = summarizeImport(report, request.dryRun);
  return c.json({ ...report, dryRun: request.dryRun, summary, skippedByReason: groupSkipped(report) });
});
