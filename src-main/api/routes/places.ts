import { z } from 'zod';
import { router, valid } from '../routing.ts';

const uploadedFileSchema = z.object({ path: z.string(), modifiedMs: z.coerce.number<string>().optional() });

export default router()
  .post('/choose', valid('json', z.object({ title: z.string() })), async (c) => {
    const { session } = c.var;
    const folder = await session.requireDesktop().chooseFolder(c.req.valid('json').title);
    return c.json({ place: folder === null ? null : session.places.add(folder) });
  })
  .post('/uploads', async (c) => c.json({ id: await c.var.session.places.beginUpload() }))
  .put('/uploads/:id', valid('query', uploadedFileSchema), async (c) => {
    const content = c.req.raw.body as AsyncIterable<Uint8Array> | null;
    await c.var.session.places.receive(c.req.param('id'), c.req.valid('query'), content ?? []);
    return c.json({});
  })
  .post('/uploads/:id/finish', async (c) => c.json(await c.var.session.places.finishUpload(c.req.param('id'))));
