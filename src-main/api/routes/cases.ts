import { listCaseRows, listCaseSource, listCaseTests, viewCase } from '../../workflows/cases/index.ts';
import { competitionOf, router, summaryCacheOf, valid } from '../routing.ts';
import { z } from 'zod';
import { idInPlace } from '../session/open-logs.ts';

const ofCase = valid('query', z.object({ case: z.string() }));

export default router()
  .get('/list', async (c) => c.json(await listCaseRows(summaryCacheOf(c))))
  .get('/logs-being-stored', (c) =>
    c.json(
      summaryCacheOf(c)
        .logsBeingStored()
        .map((log) => ({ case: log.case, log: idInPlace(log.case) })),
    ),
  )
  .get('/view', ofCase, async (c) => c.json(await viewCase(competitionOf(c), c.req.valid('query').case)))
  .get('/source', ofCase, async (c) => c.json(await listCaseSource(competitionOf(c), c.req.valid('query').case)))
  .get('/tests', ofCase, async (c) => c.json(await listCaseTests(competitionOf(c), c.req.valid('query').case)));
