import { engineSettings, engineSettingsSchema } from '../../sandbox/engine-settings.ts';
import { router, valid } from '../routing.ts';

export default router()
  .get('/load', (c) => c.json(c.var.session.court?.runs.load() ?? []))
  .get('/settings', (c) => c.json({ settings: engineSettings.read(), path: engineSettings.path() }))
  .post('/settings', valid('json', engineSettingsSchema), (c) => {
    engineSettings.write(c.req.valid('json'));
    return c.json({});
  });
