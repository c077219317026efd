import { basename } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { z } from 'zod';
import { InputError } from '../../lib/index.ts';
import { restore, streamBackup } from '../../store/index.ts';
import { attachment, competitionOf, router, valid } from '../routing.ts';

export default router()
  .get('/archive', (c) => {
    const { session } = c.var;
    const { folder } = competitionOf(c);
    const archive = new PassThrough();
    streamBackup(folder, archive).then(
      ({ warnings: [first, ...others] }) => {
        const more = others.length === 0 ? '' : `\`patchcourt backup\` lists ${others.length} more.`;
        if (first !== undefined) session.report(new InputError(`The backup is written, but ${first}`, more));
      },
      (error: unknown) => session.report(error),
    );
    const name = `${basename(folder)}-${new Date().toISOString().slice(0, 10)}.tar.gz`;
    return attachment(name, Readable.toWeb(archive) as ReadableStream<Uint8Array>);
  })
  .post('/restore', valid('json', z.object({ place: z.string() })), async (c) => {
    const { session } = c.var;
    const { folder } = competitionOf(c);
    const file = session.places.path(c.req.valid('json').place);
    if (session.isRunning()) throw new InputError('A run is in progress.', 'Stop it, then restore again.');
    await session.close();
    try {
      return c.json(await restore(file, folder));
    } finally {
      await session.open(folder);
    }
  });
