import { DEFAULT_LIMITS } from '../../model/settings/limits.ts';
import { previewRules, rulesChangeSchema, rulesFileHash, saveRules } from '../../phases/edit-rules.ts';
import { courtOf, router, valid } from '../routing.ts';

export default router()
  .get('/', async (c) => {
    const court = courtOf(c);
    const { folder, frozen } = await court.reading();
    return c.json({
      rules: folder.roster.rules,
      base: rulesFileHash(court.folder),
      frozen: frozen !== null,
      defaultLimits: DEFAULT_LIMITS,
    });
  })
  .post('/preview', valid('json', rulesChangeSchema), async (c) =>
    c.json(await previewRules(courtOf(c), c.req.valid('json'))),
  )
  .post('/save', valid('json', rulesChangeSchema), async (c) => {
    await saveRules(courtOf(c), c.req.valid('json'));
    return c.json({});
  });
