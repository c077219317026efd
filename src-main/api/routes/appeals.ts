import { z } from 'zod';
import { applyChange, reviewerName } from '../../competition/index.ts';
import { appealsOf } from '../../model/index.ts';
import {
  addAppeal,
  appealSchema,
  areOutcomesReleased,
  findAppeal,
  findRemedies,
  planRelease,
  REMEDY_WORDS,
} from '../../workflows/appeals/index.ts';
import { viewJournal, withTeamView } from '../../workflows/triage/index.ts';
import { competitionOf, router, valid } from '../routing.ts';

// An appeal is answered as an item of the inbox, through triage.ts.
export default router()
  .get('/', async (c) => {
    const snapshot = await competitionOf(c).snapshot();
    const { appeals_from: from = null, appeals_until: until = null } = snapshot.rules.cadence;
    return c.json({
      from,
      until,
      appeals: appealsOf(snapshot.journal).map(({ id, team, case: caseId, received, state }) => {
        return { id, team, case: caseId, received, state };
      }),
      teams: snapshot.teams.map(({ id }) => ({ id, released: areOutcomesReleased(snapshot, id) })),
      cases: snapshot.cases.map(({ id }) => id),
      hasHiddenCases: snapshot.cases.some(({ set }) => set === 'hidden'),
    });
  })
  .get('/remedies', valid('query', z.object({ appeal: z.string(), blind: z.stringbool() })), async (c) => {
    const [competition, { appeal: id, blind }] = [competitionOf(c), c.req.valid('query')];
    const journal = competition.store.journal.all();
    const appeal = findAppeal(journal, id);
    const remedies = appeal.answer?.decision.remedies ?? findRemedies(competition.store, { journal }, appeal);
    const { rows } = await withTeamView(competition, blind, (teamView) => viewJournal(journal, teamView));
    return c.json(
      remedies.map(({ means, entry }) => {
        const row = rows.find((each) => each.id === entry);
        return row === undefined ? REMEDY_WORDS[means] : `${row.what} (${row.who}).`;
      }),
    );
  })
  .post('/add', valid('json', appealSchema.extend({ team: z.string(), received: z.string().optional() })), async (c) =>
    c.json(await addAppeal(competitionOf(c), { ...c.req.valid('json'), who: reviewerName() })),
  )
  .post('/release', valid('json', z.object({ reason: z.string() })), async (c) => {
    const competition = competitionOf(c);
    applyChange(competition, await planRelease(competition), { who: reviewerName(), why: c.req.valid('json').reason });
    return c.json({});
  });
