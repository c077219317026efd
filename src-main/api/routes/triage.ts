import {
  applyChange,
  previewChange,
  reviewerName,
  type Competition,
  type PlannedChange,
} from '../../competition/index.ts';
import { MOST_RERUNS, RUNNER_KINDS } from '../../model/index.ts';
import { planAnswer } from '../../workflows/appeals/index.ts';
import {
  testsBehind,
  findItems,
  hasUnsettledReruns,
  INBOX_PARTS,
  planDisqualification,
  planRejudge,
  planRuling,
  planVoid,
  showPreview,
  withTeamView,
  type InboxView,
  type TeamView,
} from '../../workflows/triage/index.ts';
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

function planOf(competition: Competition, act: Act, teamView: TeamView): Promise<PlannedChange> {
  switch (act.kind) {
    case 'rule':
      return planRuling(competition, act.items, act.ruling);
    case 'answer':
      return Promise.resolve(planAnswer(competition, act.appeals, act.ruling));
    case 'void':
      return planVoid(competition, act.case);
    case 'disqualify':
      return planDisqualification(competition, teamView.resolve(act.team));
    case 'rejudge':
      return planRejudge(competition, act.ruling, act.attempts);
  }
}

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
  .get('/tests', valid('query', z.object({ item: z.string() })), async (c) => {
    const [item] = await findItems(competitionOf(c), [c.req.valid('query').item]);
    return c.json(item?.kind === 'weakness' ? await testsBehind(competitionOf(c), item) : []);
  })
  .post('/preview', valid('json', decisionSchema), async (c) => {
    const [competition, { act, blind }] = [competitionOf(c), c.req.valid('json')];
    return c.json(
      await withTeamView(competition, blind, async (teamView) =>
        showPreview(await previewChange(competition, await planOf(competition, act, teamView)), teamView),
      ),
    );
  })
  .post('/decide', valid('json', decisionSchema.extend({ reason: z.string() })), async (c) => {
    const [competition, { act, blind, reason }] = [competitionOf(c), c.req.valid('json')];
    const entries = await withTeamView(competition, blind, async (teamView) =>
      applyChange(competition, await planOf(competition, act, teamView), { who: reviewerName(), why: reason }),
    );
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
