import { engineSettings, engineSettingsSchema } from '../../sandbox/index.ts';
import { router, valid } from '../routing.ts';

export default router()
  .get('/load', (c) => c.json(c.var.session.competition?.runs.load() ?? []))
  .get('/settings', (c) => c.json({ settings: engineSettings.read(), path: engineSettings.path() }))
  .post('/settings', valid('json', engineSettingsSchema), (c) => {
    engineSettings.write(c.req.valid('json'));
    return c.json({});
  });
