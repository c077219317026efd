import { RULES } from '../../audit/catalogue.ts';
import type { Roster } from '../../model/roster.ts';
import { DEFAULT_LIMITS } from '../../model/settings/limits.ts';
import { previewRules, rulesChangeSchema, rulesFileHash, saveRules } from '../../phases/edit-rules.ts';
import { courtOf, router, valid } from '../routing.ts';

function tracksNamedIn({ cases, brokenCases, entries }: Roster): string[] {
  return [
    ...cases.map(({ settings }) => settings.track),
    ...brokenCases.flatMap(({ track }) => track ?? []),
    ...entries.flatMap(({ settings }) => settings.tracks ?? []),
  ];
}

export default router()
  .get('/', async (c) => {
    const court = courtOf(c);
    const { folder, roster, frozen } = await court.reading();
    return c.json({
      rules: folder.roster.rules,
      base: rulesFileHash(court.folder),
      frozen: frozen !== null,
      defaultLimits: DEFAULT_LIMITS,
      auditRules: Object.entries(RULES).map(([id, { title }]) => ({ id, title })),
      tracksInUse: [...new Set([folder.roster, roster].flatMap(tracksNamedIn))],
    });
  })
  .post('/preview', valid('json', rulesChangeSchema), async (c) =>
    c.json(await previewRules(courtOf(c), c.req.valid('json'))),
  )
  .post('/save', valid('json', rulesChangeSchema), async (c) => {
    await saveRules(courtOf(c), c.req.valid('json'));
    return c.json({});
  });
