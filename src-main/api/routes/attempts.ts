import { z } from 'zod';
import { readJson } from '../../model/blobs.ts';
import type { Artifact, Attempt } from '../../model/facts.ts';
import type { Hash } from '../../model/hash.ts';
import type { Verdict } from '../../model/verdicts.ts';
import { listAdversarialRows } from '../evidence/adversarial-rows.ts';
import { caseAsJudged, requireAttempt, wholeSchema } from '../evidence/look-up.ts';
import { listTestRows } from '../evidence/test-rows.ts';
import { courtOf, deskOf, router, valid } from '../routing.ts';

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
    return c.json(
      await deskOf(c).ask('resultRows', { teams: team ? [team] : undefined, cases: id ? [id] : undefined }),
    );
  })
  .get('/history', valid('query', pairSchema), async (c) =>
    c.json(await deskOf(c).ask('history', c.req.valid('query'))),
  )
  .get('/:id', byId, async (c) => {
    const court = courtOf(c);
    const { id } = c.req.valid('param');
    const { attempt, verdict } = await deskOf(c).ask('judged', requireAttempt(court, id));
    const view: AttemptView = {
      attempt,
      verdict,
      baseline: court.store.calibrations.official(attempt.caseVersion)?.asItStands.build.log ?? null,
      caseChanged: (await caseAsJudged(court, attempt)) === null,
    };
    return c.json(view);
  })
  .get('/:id/tests', byId, ofPatch, async (c) => {
    const court = courtOf(c);
    const attempt = requireAttempt(court, c.req.valid('param').id);
    const patch = attempt.facts.patches[c.req.valid('query').patch];
    const setAside = court.store.calibrations.official(attempt.caseVersion)?.setAside ?? [];
    return c.json([
      ...listTestRows(court.blobs, await caseAsJudged(court, attempt), patch?.suites ?? null, setAside),
      ...listAdversarialRows(court.store, attempt, patch),
    ]);
  })
  .get('/:id/artifacts', byId, ofPatch, (c) => {
    const court = courtOf(c);
    const build = requireAttempt(court, c.req.valid('param').id).facts.patches[c.req.valid('query').patch]?.build;
    const artifacts = build ? (readJson(court.blobs, build.artifacts) as Artifact[]) : [];
    return c.json(artifacts.map(({ members, symbols, ...artifact }) => artifact));
  });
