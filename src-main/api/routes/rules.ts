import { z } from 'zod';
import { RULES } from '../../audit/index.ts';
import { readRules } from '../../folder/index.ts';
import { auditPatternSchema, DEFAULT_LIMITS, rulesForm } from '../../model/index.ts';
import { rulesChangeSchema, rulesFileHash, saveRules, tracksInUse } from '../../workflows/rules/index.ts';
import { competitionOf, router, summaryCacheOf, valid } from '../routing.ts';

const auditRules = Object.entries(RULES).map(([id, { title }]) => ({ id, title }));

const searchSchema = auditPatternSchema.pick({ match: true, on: true, paths: true }).extend({ track: z.string() });

export default router()
  .get('/', async (c) => {
    const competition = competitionOf(c);
    const reading = await competition.reading();
    return c.json({
      // Edits name tracks by their place in the file, so these are read from the very file that `base` is the hash of.
      rules: readRules(competition.folder),
      base: rulesFileHash(competition.folder),
      frozen: reading.frozen !== null,
      defaultLimits: DEFAULT_LIMITS,
      auditRules,
      form: rulesForm(auditRules),
      tracksInUse: tracksInUse(reading),
    });
  })
  .get('/admitted', valid('query', z.object({ track: z.string() })), async (c) =>
    c.json(await summaryCacheOf(c).query('countAdmittedPatches', c.req.valid('query').track)),
  )
  .post('/matches', valid('json', searchSchema), async (c) =>
    c.json(await summaryCacheOf(c).query('patternMatches', c.req.valid('json'))),
  )
  .post('/preview', valid('json', rulesChangeSchema), async (c) =>
    c.json(await summaryCacheOf(c).query('previewRules', c.req.valid('json'))),
  )
  .post('/save', valid('json', rulesChangeSchema), async (c) => {
    await saveRules(competitionOf(c), c.req.valid('json'));
    return c.json({});
  });
