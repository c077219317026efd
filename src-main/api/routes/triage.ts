import { z } from 'zod';
import {
  applyChange,
  cachedRanking,
  NoEngineError,
  previewChange,
  reviewerName,
  type Competition,
  type PlannedChange,
} from '../../competition/index.ts';
import { compareNatural, plural } from '../../lib/index.ts';
import { MOST_RERUNS, RUNNER_KINDS, type RunSummary } from '../../model/index.ts';
import {
  countOpenFindingsAndFaults,
  findItems,
  inboxOf,
  pairsBehind,
  planDisqualification,
  planRejudge,
  planRuling,
  planVoid,
  showError,
  showItem,
  showPreview,
  showTeams,
  stagedResults,
  stageReruns,
  type TeamView,
} from '../../workflows/triage/index.ts';
import { selectionSchema } from '../jobs/run-body.ts';
import { competitionOf, router, valid } from '../routing.ts';
import type { ConsoleSession } from '../session/session.ts';
import { withTeamView } from '../with-sight.ts';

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

function planOf(competition: Competition, act: Act, teamView: TeamView): Promise<PlannedChange> {
  switch (act.kind) {
    case 'rule':
      return planRuling(competition, act.items, act.ruling);
    case 'void':
      return planVoid(competition, act.case);
    case 'disqualify':
      return planDisqualification(competition, teamView.resolve(act.team));
    case 'rejudge':
      return planRejudge(competition, act.ruling, act.attempts);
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
  teamView: TeamView,
): Promise<string | null> {
  const competition = session.requireCompetition();
  const items = ids && (await findItems(competition, ids));
  const onlyFaults = items?.every(({ kind }) => kind === 'fault') ?? false;
  return new Promise((resolve, reject) => {
    let onFailure = (error: Error): void =>
      error instanceof NoEngineError ? resolve(error.problem.cause) : reject(error);
    const onStarted = (): void => {
      onFailure = (error) => session.report(showError(error, teamView));
      resolve(null);
    };
    if (session.isRunning()) onStarted();
    const request = { ...rest, teams: teams?.map(teamView.resolve), pairs: items && pairsBehind(items), onStarted };
    // A fault has no verdict to protect, so its rerun counts at once.
    const work = onlyFaults
      ? competition.runs.start(request).then((run) => [run])
      : stageReruns(competition, request, times);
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
  .get('/count', async (c) => c.json({ open: await countOpenFindingsAndFaults(competitionOf(c)) }))
  .get('/inbox', valid('query', z.object({ blind: z.stringbool() })), async (c) => {
    const competition = competitionOf(c);
    const inbox = await withTeamView(competition, c.req.valid('query').blind, async (teamView) => {
      // Read first: when it is false, `staged` holds every rerun that was asked for.
      const running = c.var.session.isRunning();
      const snapshot = await competition.snapshot();
      const { provisional, tracks } = cachedRanking(snapshot);
      const caveats = [...new Set(tracks.flatMap((track) => track.caveats))];
      return {
        items: (await inboxOf(competition)).map((item) => showItem(item, teamView)),
        staged: showTeams(await stagedResults(competition), teamView).sort(
          (a, b) => Number(b.changed) - Number(a.changed),
        ),
        running,
        hiddenNames: teamView.hiddenNames,
        judged: snapshot.results.length > 0,
        provisional,
        caveats: caveats.map(({ code, track, message }) => ({ code, track, message: teamView.text(message) })),
        teams: snapshot.teams.map(({ id }) => teamView.team(id)).sort(compareNatural),
        cases: snapshot.cases.map(({ id }) => id),
        tracks: tracks.map(({ id }) => id),
      };
    });
    return c.json(inbox);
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
    const rerun = c.req.valid('json');
    return c.json({
      noEngine: await withTeamView(competitionOf(c), rerun.blind, (teamView) =>
        beginRerun(c.var.session, rerun, teamView),
      ),
    });
  });
