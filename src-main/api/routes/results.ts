import { z } from 'zod';
import {
  CASE_ORDERS,
  casesByTrack,
  densePage,
  filterResults,
  matrixPart,
  RESULT_STATUSES,
} from '../../competition/index.ts';
import { CASE_SETS, type Usage } from '../../model/index.ts';
import { competitionOf, router, summaryCacheOf, valid } from '../routing.ts';

const text = z.string().optional();
const index = z.coerce.number().int().min(0);

// The filters arrive as they stand in the page's address, so they are typed as any text.
const filterSchema = z.object({
  text,
  track: text,
  team: text,
  case: text,
  arch: text,
  tag: text,
  set: z.string().pipe(z.enum(CASE_SETS)).optional(),
  audit: z
    .string()
    .pipe(z.enum(['pass', 'review', 'reject']))
    .optional(),
  status: z.string().pipe(z.enum(RESULT_STATUSES)).optional(),
});
const matrixSchema = filterSchema.extend({ top: index, bottom: index, left: index, right: index });
const denseSchema = filterSchema.extend({
  order: z.string().pipe(z.enum(CASE_ORDERS)),
  from: index,
  count: index.min(1),
});

/** How long one request may spend on logs that have not been read yet. The screen asks again for the rest. */
const LOG_PATIENCE_MS = 1500;

export default router()
  .get('/choices', async (c) => {
    const { results, hasHiddenSet, tracks } = (await summaryCacheOf(c).latest()).summary;
    const counted = tracks.map(({ id }) => ({ id, results: filterResults(results, { track: id }).count }));
    return c.json({ teams: results.teams, hasHiddenSet, tracks: counted.filter((track) => track.results > 0) });
  })
  .get('/list', valid('query', filterSchema.extend({ from: index, to: index })), async (c) => {
    const { from, to, ...filter } = c.req.valid('query');
    const { summary, checking } = await summaryCacheOf(c).latest();
    const found = filterResults(summary.results, filter);
    const rows = found.slice(from, to);
    const { team } = filter;
    const attempts = rows.flatMap(({ attempt }) => attempt ?? []);
    // Usage is not in the summary, and so is read only for one team. Today's prices are known once the folder is read.
    let usage: Record<string, Usage> = {};
    if (team !== undefined && checking) usage = competitionOf(c).store.attempts.usageOf(attempts);
    else if (team !== undefined) usage = await summaryCacheOf(c).query('usages', attempts);
    return c.json({ from, rows, usage, shown: found.count, total: summary.results.rowCount, checking });
  })
  .get('/matrix', valid('query', matrixSchema), async (c) => {
    const { top, bottom, left, right, ...filter } = c.req.valid('query');
    const { summary, checking } = await summaryCacheOf(c).latest();
    const { results } = summary;
    const found = filterResults(results, filter);
    const byTrack = casesByTrack(summary, found);
    return c.json({
      cases: byTrack.map((at) => results.cases[at]).filter((subject) => subject !== undefined),
      teams: found.teams.map((at) => results.teams[at]).filter((team) => team !== undefined),
      cells: found.among(byTrack.slice(top, bottom), found.teams.slice(left, right)),
      shown: found.count,
      total: results.rowCount,
      checking,
    });
  })
  .get('/matrix-part', valid('query', matrixSchema), async (c) => {
    const query = c.req.valid('query');
    const { summary, checking } = await summaryCacheOf(c).latest();
    const found = filterResults(summary.results, query);
    return c.json({
      part: matrixPart(summary, found, query),
      shown: found.count,
      total: summary.results.rowCount,
      checking,
    });
  })
  .get('/dense', valid('query', denseSchema), async (c) => {
    const query = c.req.valid('query');
    const { summary, checking } = await summaryCacheOf(c).latest();
    const found = filterResults(summary.results, query);
    const counts = { shown: found.count, total: summary.results.rowCount };
    return c.json({ ...densePage(summary, found, query), ...counts, checking });
  })
  .get('/failures', valid('query', z.object({ track: text })), async (c) =>
    c.json(await summaryCacheOf(c).query('groupFailures', { ...c.req.valid('query'), patienceMs: LOG_PATIENCE_MS })),
  )
  .get('/pairs', valid('query', filterSchema), async (c) => {
    // The caller is about to judge or decide on these pairs, so an outdated summary will not do.
    const found = filterResults((await summaryCacheOf(c).exactSummary()).results, c.req.valid('query'));
    return c.json(found.slice(0, found.count).map((row) => ({ team: row.team, case: row.case })));
  });
