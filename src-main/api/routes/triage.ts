import { MOST_RERUNS, RUNNER_KINDS } from '../../model/index.ts';
import {
  findItems,
  hasUnsettledReruns,
  INBOX_PARTS,
  withTeamView,
  type InboxView,
} from '../../workflows/triage/index.ts';
import { decide } from '../decide.ts';
import { beginRerun } from '../jobs/judging.ts';
import { missingEngine } from '../jobs/on-engine.ts';
import { selectionSchema } from '../jobs/run-body.ts';
import { competitionOf, router, summaryCacheOf, valid } from '../routing.ts';
import { z } from 'zod';

const itemIds = z.array(z.string()).min(1);

const actSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('rule'), items: itemIds, ruling: z.enum(['clear', 'uphold', 'defer', 'accept']) }),
  z.object({ kind: z.literal('answer'), appeals: itemIds, ruling: z.enum(['uphold', 'dismiss']) }),
  z.object({ kind: z.literal('void'), case: z.union([z.string(), itemIds]) }),
  z.object({ kind: z.literal('disqualify'), team: z.string() }),
  z.object({ kind: z.literal('rejudge'), attempts: z.array(z.int()), ruling: z.enum(['apply', 'discard']) }),
]);
export type Act = z.infer<typeof actSchema>;

const inboxSchema = z.object({ blind: z.stringbool(), part: z.enum(INBOX_PARTS).optional() });

const decisionSchema = z.object({ act: actSchema, blind: z.boolean() });

const rerunSchema = selectionSchema.extend({
  items: itemIds.optional(),
  times: z.int().min(1).max(MOST_RERUNS),
  runner: z.enum(RUNNER_KINDS).optional(),
  blind: z.boolean(),
});
export type Rerun = z.infer<typeof rerunSchema>;

export default router()
  .get('/count', async (c) => c.json({ open: await summaryCacheOf(c).query('countOpenItems', undefined) }))
  .get('/inbox', valid('query', inboxSchema), async (c) => {
    const viewing = { ...c.req.valid('query'), running: c.var.session.isRunning() };
    const json = await summaryCacheOf(c).query('inboxJson', viewing);
    const reply: Response = c.body(json, 200, { 'content-type': 'application/json' });
    return reply as ReturnType<typeof c.json<InboxView, 200>>;
  })
  .get('/staged', async (c) => {
    if (!hasUnsettledReruns(competitionOf(c))) return c.json(null);
    return c.json(await summaryCacheOf(c).query('staged', { blind: false, running: c.var.session.isRunning() }));
  })
  .get('/tests', valid('query', z.object({ item: z.string() })), async (c) =>
    c.json(await summaryCacheOf(c).query('testsOfItem', c.req.valid('query').item)),
  )
  .post('/preview', valid('json', decisionSchema), async (c) =>
    c.json(await summaryCacheOf(c).query('preview', c.req.valid('json'))),
  )
  .post('/decide', valid('json', decisionSchema.extend({ reason: z.string() })), async (c) => {
    const entries = await decide(summaryCacheOf(c), c.req.valid('json'));
    return c.json({ entries: entries.map(({ id }) => id) });
  })
  .post('/rerun', valid('json', rerunSchema), async (c) => {
    const [competition, { items: ids, teams, blind, ...rest }] = [competitionOf(c), c.req.valid('json')];
    return c.json(
      await withTeamView(competition, blind, async (teamView) => {
        const items = ids && (await findItems(competition, ids));
        return missingEngine(
          beginRerun(c.var.session, { ...rest, items, teams: teams?.map(teamView.resolve) }, teamView),
        );
      }),
    );
  });
