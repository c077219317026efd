import { z } from 'zod';
import { readJson } from '../../model/blobs.ts';
import type { Artifact, Attempt } from '../../model/facts.ts';
import type { Hash } from '../../model/hash.ts';
import type { Verdict } from '../../model/verdicts.ts';
import { verdictJudge } from '../../scoring/verdicts.ts';
import { caseAsJudged, requireAttempt, wholeSchema } from '../evidence/look-up.ts';
import { listResultRows } from '../evidence/result-rows.ts';
import { listTestRows } from '../evidence/test-rows.ts';
import { courtOf, router, valid } from '../routing.ts';

export interface AttemptView {
  attempt: Attempt;
  verdict: Verdict;
  /** The log of the case's build as it stands. */
  baseline: Hash | null;
  caseChanged: boolean;
}

const byId = valid('param', z.object({ id: wholeSchema }));
const ofPatch = valid('query', z.object({ patch: wholeSchema }));
const pairSchema = z.object({ team: z.string(), case: z.string() });

export default router()
  .get('/list', valid('query', pairSchema.partial()), async (c) => {
    const { team, case: id } = c.req.valid('query');
    return c.json(await listResultRows(courtOf(c), { teams: team ? [team] : undefined, cases: id ? [id] : undefined }));
  })
  .get('/history', valid('query', pairSchema), async (c) => {
    const court = courtOf(c);
    const { team, case: caseId } = c.req.valid('query');
    const snapshot = await court.snapshot();
    const judge = verdictJudge(snapshot);
    const counting = snapshot.results.find((result) => result.team === team && result.case === caseId)?.id;
    const history = court.store.attempts.history(team, caseId).map((attempt) => {
      const { id, purpose, finishedAt } = attempt;
      return { id, purpose, finishedAt, counts: id === counting, verdict: judge(attempt) };
    });
    return c.json(history);
  })
  .get('/:id', byId, async (c) => {
    const court = courtOf(c);
    const { id } = c.req.valid('param');
    const snapshot = await court.snapshot();
    const attempt = snapshot.results.find((result) => result.id === id) ?? requireAttempt(court, id);
    const view: AttemptView = {
      attempt,
      verdict: verdictJudge(snapshot)(attempt),
      baseline: court.store.calibrations.official(attempt.caseVersion)?.asItStands.build.log ?? null,
      caseChanged: (await caseAsJudged(court, attempt)) === null,
    };
    return c.json(view);
  })
  .get('/:id/tests', byId, ofPatch, async (c) => {
    const court = courtOf(c);
    const attempt = requireAttempt(court, c.req.valid('param').id);
    const ran = attempt.facts.patches[c.req.valid('query').patch]?.suites ?? null;
    const setAside = court.store.calibrations.official(attempt.caseVersion)?.setAside ?? [];
    return c.json(listTestRows(court.blobs, await caseAsJudged(court, attempt), ran, setAside));
  })
  .get('/:id/artifacts', byId, ofPatch, (c) => {
    const court = courtOf(c);
    const build = requireAttempt(court, c.req.valid('param').id).facts.patches[c.req.valid('query').patch]?.build;
    const artifacts = build ? (readJson(court.blobs, build.artifacts) as Artifact[]) : [];
    return c.json(artifacts.map(({ members, symbols, ...artifact }) => artifact));
  });
