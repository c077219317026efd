import { z } from 'zod';
import {
  caseAsJudged,
  listComparisons,
  requireAttempt,
  tallyAdversarialTests,
  type AdversarialTally,
} from '../../competition/index.ts';
import type { Hash } from '../../lib/index.ts';
import { readJson, type Artifact, type Attempt, type Verdict } from '../../model/index.ts';
import { adoptReference } from '../../workflows/cases/index.ts';
import { listPatchTests } from '../../workflows/evidence/index.ts';
import { wholeSchema } from '../look-up.ts';
import { competitionOf, router, summaryCacheOf, valid } from '../routing.ts';

export interface AttemptView {
  attempt: Attempt;
  verdict: Verdict;
  /** The log of the case's build as it stands. */
  baseline: Hash | null;
  caseChanged: boolean;
  /** One for each patch. */
  adversarial: AdversarialTally[];
}

const byId = valid('param', z.object({ id: wholeSchema }));
const ofPatch = valid('query', z.object({ patch: wholeSchema }));
const pairSchema = z.object({ team: z.string(), case: z.string() });

export default router()
  .get('/list', valid('query', pairSchema.partial()), async (c) => {
    const { team, case: id } = c.req.valid('query');
    return c.json(
      await summaryCacheOf(c).query('resultRows', { teams: team ? [team] : undefined, cases: id ? [id] : undefined }),
    );
  })
  .get('/history', valid('query', pairSchema), async (c) =>
    c.json(await summaryCacheOf(c).query('history', c.req.valid('query'))),
  )
  .get('/:id', byId, async (c) => {
    const competition = competitionOf(c);
    const { id } = c.req.valid('param');
    const { attempt, verdict } = await summaryCacheOf(c).query('judged', requireAttempt(competition, id));
    const view: AttemptView = {
      attempt,
      verdict,
      baseline: competition.store.calibrations.official(attempt.caseVersion)?.asItStands.build.log ?? null,
      caseChanged: (await caseAsJudged(competition, attempt)) === null,
      adversarial: tallyAdversarialTests(competition.store, attempt),
    };
    return c.json(view);
  })
  .get('/:id/tests', byId, ofPatch, async (c) => {
    const competition = competitionOf(c);
    const attempt = requireAttempt(competition, c.req.valid('param').id);
    const patch = attempt.facts.patches[c.req.valid('query').patch];
    return c.json(await listPatchTests(competition, attempt, patch));
  })
  .get('/:id/comparisons', byId, ofPatch, async (c) => {
    const attempt = requireAttempt(competitionOf(c), c.req.valid('param').id);
    return c.json(await listComparisons(competitionOf(c), attempt, c.req.valid('query').patch));
  })
  .post('/:id/adopt', byId, valid('json', z.object({ patch: z.string() })), async (c) => {
    const competition = competitionOf(c);
    const { id, team, case: caseId } = requireAttempt(competition, c.req.valid('param').id);
    const { frozen } = await adoptReference(competition, { team, case: caseId, attempt: id, ...c.req.valid('json') });
    return c.json({ frozen });
  })
  .get('/:id/artifacts', byId, ofPatch, (c) => {
    const competition = competitionOf(c);
    const build = requireAttempt(competition, c.req.valid('param').id).facts.patches[c.req.valid('query').patch]?.build;
    const artifacts = build ? (readJson(competition.blobs, build.artifacts) as Artifact[]) : [];
    return c.json(artifacts.map(({ members, symbols, ...artifact }) => artifact));
  });
