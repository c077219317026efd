import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { z } from 'zod';
import type { Competition, SummaryCache } from '../../competition/index.ts';
import {
  compareLogs,
  findFirstError,
  OpenLogs,
  searchLog,
  type LogError,
  type LogFile,
} from '../../formats/log/index.ts';
import { codeOf, InputError } from '../../lib/index.ts';
import type { CaseVersion } from '../../model/index.ts';
import { LIVE_LOGS_FOLDER } from '../../trial/index.ts';
import { hashSchema, pathOfBlob, wholeSchema } from '../look-up.ts';
import { attachment, router, summaryCacheOf, valid } from '../routing.ts';

/** The judge names a log that it is writing by its process and a UUID. */
const LIVE_ID = /^\d+-[0-9a-f-]{36}$/;
// Counting the lines of a huge log must not compete with drawing its first screen.
const INDEXING_DELAY_MS = 300;
const anyLog = valid('param', z.object({ log: z.union([hashSchema, z.string().regex(LIVE_ID)]) }));
const storedLog = valid('param', z.object({ log: hashSchema }));
const rangeSchema = z.object({ from: wholeSchema, count: wholeSchema.pipe(z.number().min(1).max(1000)) });

const openLogs = new WeakMap<Competition, OpenLogs>();
const firstErrors = new WeakMap<LogFile, Promise<LogError | null>>();

async function findSupplied(summaryCache: SummaryCache, id: string): Promise<CaseVersion['failureLog'] | undefined> {
  const { cases } = await (await summaryCache.competitionView()).roster();
  return cases.find(({ failureLog }) => failureLog?.blob === id)?.failureLog;
}

/** A large failure log is read where it lies until it has been stored. */
function pathOfLog(summaryCache: SummaryCache, id: string): string {
  return summaryCache.standIns.get(id) ?? pathOfBlob(summaryCache.competition, id);
}

async function withLog<Result>(
  summaryCache: SummaryCache,
  id: string,
  reader: (log: LogFile) => Promise<Result>,
): Promise<Result> {
  const { competition } = summaryCache;
  const logs = openLogs.get(competition) ?? new OpenLogs(join(competition.store.folder, 'unpacked'));
  openLogs.set(competition, logs);
  if (!LIVE_ID.test(id)) {
    const isSupplied = summaryCache.standIns.has(id) || (await findSupplied(summaryCache, id));
    return logs.read({ path: pathOfLog(summaryCache, id), kind: isSupplied ? 'supplied' : 'stored' }, reader);
  }
  const path = join(competition.store.folder, LIVE_LOGS_FOLDER, `${id}.log`);
  return logs.read({ path, kind: 'live' }, reader).catch((error: unknown) => {
    throw codeOf(error) === 'ENOENT'
      ? new InputError('This step has ended.', 'Its log is kept with the result.')
      : error;
  });
}

export default router()
  .get('/:log/rows', anyLog, valid('query', rangeSchema), async (c) => {
    const { from, count } = c.req.valid('query');
    const page = await withLog(summaryCacheOf(c), c.req.valid('param').log, async (log) => {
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
      return c.json(await withLog(summaryCacheOf(c), c.req.valid('param').log, (log) => searchLog(log, query, from)));
    },
  )
  .get('/:log/first-error', anyLog, async (c) => {
    const id = c.req.valid('param').log;
    const error = await withLog(summaryCacheOf(c), id, (log) => {
      const search = firstErrors.get(log) ?? findFirstError(log);
      if (!LIVE_ID.test(id)) firstErrors.set(log, search);
      return search;
    });
    return c.json({ error });
  })
  .get('/:log/compare', storedLog, valid('query', z.object({ baseline: hashSchema })), async (c) => {
    const summaryCache = summaryCacheOf(c);
    const comparison = await withLog(summaryCache, c.req.valid('query').baseline, (before) =>
      withLog(summaryCache, c.req.valid('param').log, (after) => compareLogs(before, after)),
    );
    return c.json(comparison);
  })
  .get('/:log/download', storedLog, async (c) => {
    const { log } = c.req.valid('param');
    const content = Readable.toWeb(createReadStream(pathOfLog(summaryCacheOf(c), log))) as ReadableStream<Uint8Array>;
    return attachment(
      `${log.slice(0, 10)}.log${(await findSupplied(summaryCacheOf(c), log))?.gzipped ? '.gz' : ''}`,
      content,
    );
  });
