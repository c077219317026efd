import { z } from 'zod';
import { NoEngineError } from '../../court/choose-runner.ts';
import type { Court } from '../../court/court.ts';
import { compareNatural } from '../../model/order.ts';
import type { RunSummary } from '../../model/progress.ts';
import { MOST_RERUNS, RUNNER_KINDS } from '../../model/vocabulary.ts';
import { reviewerName } from '../../platform/reviewer.ts';
import { plural } from '../../platform/text.ts';
import { showError, showItem, showPreview, showTeams, type Sight } from '../../triage/blind.ts';
import { countOpenFindingsAndFaults, findItems, inboxOf } from '../../triage/inbox.ts';
import { enact, foresee, type Plan } from '../../triage/plan.ts';
import { pairsBehind, planRejudge, stagedResults, stageReruns } from '../../triage/rejudge.ts';
import { planDisqualification, planRuling, planVoid } from '../../triage/rulings.ts';
import { cachedRanking } from '../ranking-cache.ts';
import { courtOf, router, valid } from '../routing.ts';
import { selectionSchema } from '../run-request.ts';
import type { ConsoleSession } from '../session.ts';
import { withSight } from '../with-sight.ts';

const itemIds = z.array(z.string()).min(1);

const actSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('rule'), items: itemIds, ruling: z.enum(['clear', 'uphold', 'defer']) }),
  z.object({ kind: z.literal('void'), case: z.string() }),
  z.object({ kind: z.literal('disqualify'), team: z.string() }),
  z.object({ kind: z.literal('rejudge'), attempts: z.array(z.int()), ruling: z.enum(['apply', 'discard']) }),
]);
export type Act = z.infer<typeof actSchema>;

const decisionSchema = z.object({ act: actSchema, blind: z.boolean() });

const rerunSchema = selectionSchema.omit({ pairs: true }).extend({
  items: itemIds.optional(),
  times: z.int().min(1).max(MOST_RERUNS),
  runner: z.enum(RUNNER_KINDS).optional(),
  blind: z.boolean(),
});
export type Rerun = z.infer<typeof rerunSchema>;

function planOf(court: Court, act: Act, sight: Sight): Promise<Plan> {
  switch (act.kind) {
    case 'rule':
      return planRuling(court, act.items, act.ruling);
    case 'void':
      return planVoid(court, act.case);
    case 'disqualify':
      return planDisqualification(court, sight.resolve(act.team));
    case 'rejudge':
      return planRejudge(court, act.ruling, act.attempts);
  }
}

function describeReruns(runs: readonly RunSummary[]): string {
  const last = runs.at(-1);
  if (last === undefined || last.cancelled > 0) return 'The rerun was cancelled.';
  const faults = last.faults.length === 0 ? '' : `, ${plural(last.faults.length, 'organizer fault')} left`;
  return `Reran ${plural(last.judged, 'result')}${faults}.`;
}

/** Resolves once the reruns have begun: to null, or to why there is no engine for them. */
async function beginRerun(
  session: ConsoleSession,
  { items: ids, times, teams, ...rest }: Rerun,
  sight: Sight,
): Promise<string | null> {
  const court = session.requireCourt();
  const items = ids && (await findItems(court, ids));
  const onlyFaults = items?.every(({ kind }) => kind === 'fault') ?? false;
  return new Promise((resolve, reject) => {
    let onFailure = (error: Error): void =>
      error instanceof NoEngineError ? resolve(error.problem.cause) : reject(error);
    const onStarted = (): void => {
      onFailure = (error) => session.report(showError(error, sight));
      resolve(null);
    };
    if (session.isRunning()) onStarted();
    const request = { ...rest, teams: teams?.map(sight.resolve), pairs: items && pairsBehind(items), onStarted };
    // A fault has no verdict to protect, so its rerun counts at once.
    const work = onlyFaults ? court.runs.start(request).then((run) => [run]) : stageReruns(court, request, times);
    work.then(
      (runs) => {
        resolve(null);
        const seconds = runs.reduce((sum, run) => sum + run.seconds, 0);
        session.emit({ kind: 'finished', message: describeReruns(runs), seconds });
        session.changed();
      },
      (error: Error) => onFailure(error),
    );
  });
}

export default router()
  .get('/count', async (c) => c.json({ open: await countOpenFindingsAndFaults(courtOf(c)) }))
  .get('/inbox', valid('query', z.object({ blind: z.stringbool() })), async (c) => {
    const court = courtOf(c);
    const inbox = await withSight(court, c.req.valid('query').blind, async (sight) => {
      // Read first: when it is false, `staged` holds every rerun that was asked for.
      const running = c.var.session.isRunning();
      const snapshot = await court.snapshot();
      const { provisional, tracks } = cachedRanking(snapshot);
      const caveats = [...new Set(tracks.flatMap((track) => track.caveats))];
      return {
        items: (await inboxOf(court)).map((item) => showItem(item, sight)),
        staged: showTeams(await stagedResults(court), sight).sort((a, b) => Number(b.changed) - Number(a.changed)),
        running,
        hiddenNames: sight.hiddenNames,
        judged: snapshot.results.length > 0,
        provisional,
        caveats: caveats.map(({ code, track, message }) => ({ code, track, message: sight.text(message) })),
        teams: snapshot.teams.map(({ id }) => sight.team(id)).sort(compareNatural),
        cases: snapshot.cases.map(({ id }) => id),
        tracks: tracks.map(({ id }) => id),
      };
    });
    return c.json(inbox);
  })
  .post('/preview', valid('json', decisionSchema), async (c) => {
    const [court, { act, blind }] = [courtOf(c), c.req.valid('json')];
    return c.json(
      await withSight(court, blind, async (sight) =>
        showPreview(await foresee(court, await planOf(court, act, sight)), sight),
      ),
    );
  })
  .post('/decide', valid('json', decisionSchema.extend({ reason: z.string() })), async (c) => {
    const [court, { act, blind, reason }] = [courtOf(c), c.req.valid('json')];
    const entries = await withSight(court, blind, async (sight) =>
      enact(court, await planOf(court, act, sight), { who: reviewerName(), why: reason }),
    );
    return c.json({ entries: entries.map(({ id }) => id) });
  })
  .post('/rerun', valid('json', rerunSchema), async (c) => {
    const rerun = c.req.valid('json');
    return c.json({
      noEngine: await withSight(courtOf(c), rerun.blind, (sight) => beginRerun(c.var.session, rerun, sight)),
    });
  });
