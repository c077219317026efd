import { z } from 'zod';
import { ARCHITECTURES, CASE_SETS, text } from '../../model/index.ts';
import {
  groupSkipped,
  IMPORT_KINDS,
  importInto,
  importProgress,
  summarizeImport,
} from '../../workflows/import/index.ts';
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
  /** The place of the folder of clones. */
  repos: z.string().optional(),
  network: z.boolean().optional(),
});

export default router()
  .get('/progress', (c) => c.json({ line: importProgress(competitionOf(c)) }))
  .post('/stop', (c) => {
    competitionOf(c).jobs.cancel('import');
    return c.json({});
  })
  .post('/run', valid('json', requestSchema), async (c) => {
    const { place, ...request } = c.req.valid('json');
    const { session } = c.var;
    const repos = request.repos === undefined ? undefined : session.places.path(request.repos);
    const report = await importInto(competitionOf(c), { ...request, repos, source: session.places.path(place) });
    if (!request.dryRun) await session.refresh();
    const summary = summarizeImport(report, request.dryRun);
    return c.json({ ...report, dryRun: request.dryRun, summary, skippedByReason: groupSkipped(report) });
  });
