import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import { chromeSchema } from '../hosting/host.ts';
import { competitionOf, router, valid } from '../routing.ts';
import type { ConsoleEvent } from '../session/events.ts';

const MOST_FOUND = 8;

export default router()
  .get('/events', (c) =>
    streamSSE(c, async (stream) => {
      const ended = new Promise<void>((resolve) => stream.onAbort(resolve));
      const send = (event: ConsoleEvent): void =>
        c.var.isAdmitted() ? void stream.writeSSE({ data: JSON.stringify(event) }) : stream.abort();
      const unsubscribe = c.var.session.subscribe(send);
      c.var.session.greet(send);
      await ended;
      unsubscribe();
    }),
  )
  .get('/find', valid('query', z.object({ text: z.string() })), async (c) => {
    const text = c.req.valid('query').text.toLowerCase();
    const find = (ids: string[]): string[] => ids.filter((id) => id.toLowerCase().includes(text)).slice(0, MOST_FOUND);
    const { cases = [], entries = [] } = (await c.var.session.competition?.roster()) ?? {};
    return c.json({ cases: find(cases.map(({ id }) => id)), teams: find(entries.map(({ team }) => team)) });
  })
  .post('/refresh', async (c) => {
    await c.var.session.refresh();
    return c.json({});
  })
  .post('/show', (c) => {
    c.var.session.requireDesktop().showInFileManager(competitionOf(c).folder);
    return c.json({});
  })
  .put('/chrome', valid('json', chromeSchema), (c) => {
    c.var.session.requireDesktop().setChrome(c.req.valid('json'));
    return c.json({});
  });
