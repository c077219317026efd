import { reviewerName, type Competition, type EngineOptions, type Job } from '../../competition/index.ts';
import { InputError } from '../../lib/index.ts';
import { readJson, RUNNER_KINDS, TEST_KINDS, type TestResult } from '../../model/index.ts';
import {
  addSubmission,
  addTypedTest,
  checkRebuttals,
  checkUnedited,
  LONGEST_SEARCH_SECONDS,
  makePacket,
  releaseShownPacket,
  suggestTests,
  TEST_ACTIONS,
} from '../../workflows/rebuttal/index.ts';
import { decide } from '../decide.ts';
import { onEngine, stopChecks, type EngineAnswer } from '../jobs/on-engine.ts';
import { hashSchema } from '../look-up.ts';
import { attachment, competitionOf, router, summaryCacheOf, valid } from '../routing.ts';
import type { ConsoleSession } from '../session/session.ts';
import { z } from 'zod';

const ids = z.array(z.string()).min(1);
const runner = z.enum(RUNNER_KINDS).optional();
const motionSchema = z.object({ action: z.enum([...TEST_ACTIONS, 'close', 'reopen']), ids });
const suggestSchema = z.object({
  seed: z.int().min(0),
  seconds: z.int().min(1).max(LONGEST_SEARCH_SECONDS),
  cases: ids.optional(),
  wide: z.boolean().optional(),
  runner,
});
const typedSchema = z.object({
  team: z.string(),
  case: z.string(),
  name: z.string().trim().min(1),
  kind: z.enum(TEST_KINDS),
  content: z.string(),
  expected: z.string().nullable(),
  reason: z.string(),
});

/** `ids` are tests, or for `close` and `reopen` tracks. */
export type Motion = z.infer<typeof motionSchema>;

export interface WorkTime {
  startedMs: number;
  /** Null for a check. */
  searchSeconds: number | null;
}

/** Checks tests, or with a budget searches for them. Every page is told when that begins and ends. */
function rebuttalJob<Result>(
  session: ConsoleSession,
  budgetSeconds: number | undefined,
  work: (competition: Competition, options: EngineOptions) => Promise<Result>,
): Promise<EngineAnswer<Result>> {
  const competition = session.requireCompetition();
  const stopped =
    budgetSeconds === undefined
      ? undefined
      : new InputError('The search was stopped.', 'What it had found is listed, to be checked.');
  const answer = onEngine(
    competition,
    { kind: 'rebuttal', budgetSeconds },
    (options) => work(competition, options),
    stopped,
  );
  session.changed();
  return answer.finally(session.changed);
}

function describeJob(job: Job | undefined): { working: 'check' | 'suggest' | null; workTime: WorkTime | null } {
  if (job === undefined) return { working: null, workTime: null };
  const { startedMs, budgetSeconds: searchSeconds = null } = job;
  return { working: searchSeconds === null ? 'check' : 'suggest', workTime: { startedMs, searchSeconds } };
}

export default router()
  .get('/board', valid('query', z.object({ brief: z.stringbool().optional() })), async (c) => {
    const competition = competitionOf(c);
    const teams = (await competition.roster()).entries.map(({ team }) => team);
    const board = await summaryCacheOf(c).query('board', c.req.valid('query').brief ?? false);
    return c.json({ ...board, teams, ...describeJob(competition.jobs.list('rebuttal')[0]) });
  })
  .get('/failure', valid('query', z.object({ results: hashSchema })), (c) => {
    const results = readJson(competitionOf(c).blobs, c.req.valid('query').results) as TestResult[];
    return c.json({ failed: results.find(({ status }) => status !== 'passed') ?? null });
  })
  .post('/preview', valid('json', motionSchema), async (c) =>
    c.json(await summaryCacheOf(c).query('previewMotion', { kind: 'rebuttal', ...c.req.valid('json') })),
  )
  .post(
    '/decide',
    valid('json', motionSchema.extend({ reason: z.string(), subjects: z.array(hashSchema) })),
    async (c) => {
      const { reason, subjects, ...motion } = c.req.valid('json');
      await decide(summaryCacheOf(c), { act: { kind: 'rebuttal', ...motion }, blind: false, reason }, ({ decisions }) =>
        checkUnedited(decisions, subjects),
      );
      return c.json({});
    },
  )
  .post('/check', valid('json', z.object({ runner })), async (c) => {
    const answer = await rebuttalJob(c.var.session, undefined, async (competition, options) => {
      const { faults } = await checkRebuttals(competition, { ...c.req.valid('json'), ...options });
      return { faults };
    });
    return c.json(answer);
  })
  .post('/suggest', valid('json', suggestSchema), async (c) => {
    const answer = await rebuttalJob(c.var.session, c.req.valid('json').seconds, async (competition, options) => {
      const { tests, ...rest } = await suggestTests(competition, { ...c.req.valid('json'), ...options });
      return { ...rest, ids: tests.map(({ id }) => id) };
    });
    return c.json(answer);
  })
  .post('/stop', (c) => {
    stopChecks(competitionOf(c));
    return c.json({});
  })
  .post('/typed', valid('json', typedSchema), async (c) =>
    c.json({ id: await addTypedTest(competitionOf(c), c.req.valid('json')) }),
  )
  .post('/dropped', valid('json', z.object({ team: z.string(), place: z.string() })), async (c) => {
    const { team, place } = c.req.valid('json');
    return c.json(await addSubmission(competitionOf(c), team, c.var.session.places.path(place)));
  })
  .get('/packet', async (c) => {
    const { files, ...contents } = await makePacket(competitionOf(c), {});
    return c.json(contents);
  })
  .post('/packet', valid('json', z.object({ hash: hashSchema, reason: z.string() })), async (c) => {
    const { hash, reason } = c.req.valid('json');
    const zip = await releaseShownPacket(competitionOf(c), hash, () => ({ who: reviewerName(), why: reason }));
    return attachment('rebuttal-packet.zip', zip);
  });
