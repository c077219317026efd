import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { z } from 'zod';
import { compareLogs, findFirstError, searchLog, type LogError, type LogFile } from '../../formats/log/index.ts';
import { hashSchema, wholeSchema } from '../look-up.ts';
import { attachment, router, competitionOf, valid } from '../routing.ts';
import { fileOfLog, ID_IN_PLACE, LIVE_ID, withLog } from '../session/open-logs.ts';

// Counting the lines of a huge log must not compete with drawing its first screen.
const INDEXING_DELAY_MS = 300;
const anyLog = valid(
  'param',
  z.object({ log: z.union([hashSchema, z.string().regex(LIVE_ID), z.string().regex(ID_IN_PLACE)]) }),
);
const wholeLog = valid('param', z.object({ log: z.union([hashSchema, z.string().regex(ID_IN_PLACE)]) }));
const storedLog = valid('param', z.object({ log: hashSchema }));
const rangeSchema = z.object({ from: wholeSchema, count: wholeSchema.pipe(z.number().min(1).max(1000)) });

const firstErrors = new WeakMap<LogFile, Promise<LogError | null>>();

export default router()
  .get('/:log/rows', anyLog, valid('query', rangeSchema), async (c) => {
    const { from, count } = c.req.valid('query');
    const page = await withLog(competitionOf(c), c.req.valid('param').log, async (log) => {
      const rows = await log.rows(from, count);
      setTimeout(() => void log.indexToEnd(), INDEXING_DELAY_MS).unref();
      return { from, rows, extent: log.extent() };
    });
    return c.json(page);
  })
  .get(
    '/:log/search',
    anyLog,
    valid('query', z.object({ query: z.string().min(1).max(500), from: wholeSchema })),
    async (c) => {
      const { query, from } = c.req.valid('query');
      return c.json(await withLog(competitionOf(c), c.req.valid('param').log, (log) => searchLog(log, query, from)));
    },
  )
  .get('/:log/first-error', anyLog, async (c) => {
    const id = c.req.valid('param').log;
    const error = await withLog(competitionOf(c), id, (log) => {
      const search = firstErrors.get(log) ?? findFirstError(log);
      if (!LIVE_ID.test(id)) firstErrors.set(log, search);
      return search;
    });
    return c.json({ error });
  })
  .get('/:log/compare', storedLog, valid('query', z.object({ baseline: hashSchema })), async (c) => {
    const competition = competitionOf(c);
    const comparison = await withLog(competition, c.req.valid('query').baseline, (before) =>
      withLog(competition, c.req.valid('param').log, (after) => compareLogs(before, after)),
    );
    return c.json(comparison);
  })
  .get('/:log/download', wholeLog, async (c) => {
    const { name, path } = await fileOfLog(competitionOf(c), c.req.valid('param').log);
    return attachment(name, Readable.toWeb(createReadStream(path)) as ReadableStream<Uint8Array>);
  });
