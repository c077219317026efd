import { createReadStream } from 'node:fs';
import { basename, join } from 'node:path';
import { Readable } from 'node:stream';
import { z } from 'zod';
import type { Competition } from '../../competition/index.ts';
import { listLargeLogs } from '../../folder/index.ts';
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
import { hashSchema, idInPlace, pathOfBlob, wholeSchema } from '../look-up.ts';
import { attachment, router, competitionOf, valid } from '../routing.ts';

/** The judge names a log that it is writing by its process and a UUID. */
const LIVE_ID = /^\d+-[0-9a-f-]{36}$/;
const ID_IN_PLACE = /^case-[0-9a-f]+$/;
// Counting the lines of a huge log must not compete with drawing its first screen.
const INDEXING_DELAY_MS = 300;
const anyLog = valid(
  'param',
  z.object({ log: z.union([hashSchema, z.string().regex(LIVE_ID), z.string().regex(ID_IN_PLACE)]) }),
);
const wholeLog = valid('param', z.object({ log: z.union([hashSchema, z.string().regex(ID_IN_PLACE)]) }));
const storedLog = valid('param', z.object({ log: hashSchema }));
const rangeSchema = z.object({ from: wholeSchema, count: wholeSchema.pipe(z.number().min(1).max(1000)) });

const openLogs = new WeakMap<Competition, OpenLogs>();
const firstErrors = new WeakMap<LogFile, Promise<LogError | null>>();

async function findSupplied(competition: Competition, id: string): Promise<CaseVersion['failureLog'] | undefined> {
  return (await competition.roster()).cases.find(({ failureLog }) => failureLog?.blob === id)?.failureLog;
}

function pathInPlace({ folder }: Competition, id: string): string {
  const log = listLargeLogs(folder, (caseId) => idInPlace(caseId) === id)[0];
  if (log === undefined) throw new InputError('This log is no longer in the folder.', 'Open its case again.');
  return log.path;
}

async function withLog<Result>(
  competition: Competition,
  id: string,
  reader: (log: LogFile) => Promise<Result>,
): Promise<Result> {
  const logs = openLogs.get(competition) ?? new OpenLogs(join(competition.store.folder, 'unpacked'));
  openLogs.set(competition, logs);
  if (ID_IN_PLACE.test(id)) return logs.read({ path: pathInPlace(competition, id), kind: 'supplied' }, reader);
  if (!LIVE_ID.test(id)) {
    const kind = (await findSupplied(competition, id)) ? 'supplied' : 'stored';
    return logs.read({ path: pathOfBlob(competition, id), kind }, reader);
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
    const [competition, { log }] = [competitionOf(c), c.req.valid('param')];
    const path = ID_IN_PLACE.test(log) ? pathInPlace(competition, log) : pathOfBlob(competition, log);
    const name = ID_IN_PLACE.test(log)
      ? basename(path)
      : `${log.slice(0, 10)}.log${(await findSupplied(competition, log))?.gzipped ? '.gz' : ''}`;
    return attachment(name, Readable.toWeb(createReadStream(path)) as ReadableStream<Uint8Array>);
  });
