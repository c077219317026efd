import { z } from 'zod';
import type { Court } from '../../court/court.ts';
import { listResults, type ResultFilter, type ResultRow } from '../../court/list-results.ts';
import { compareNatural } from '../../model/order.ts';
import { CASE_SETS, LABELS, OUTCOMES } from '../../model/vocabulary.ts';
import { courtOf, router, valid } from '../routing.ts';

const text = z.string().optional();
const index = z.coerce.number().int().min(0);
const STATUSES = [...OUTCOMES, ...LABELS, 'pending', 'solved', 'stale', 'void'] as const;

// The filters arrive as they stand in the page's address, so they are typed as any text.
const filterSchema = z.object({
  text,
  track: text,
  team: text,
  case: text,
  set: z.string().pipe(z.enum(CASE_SETS)).optional(),
  audit: z.string().pipe(z.enum(['pass', 'review', 'reject'])).optional(),
  status: z.string().pipe(z.enum(STATUSES)).optional(),
});

async function findRows(court: Court, { status, ...rest }: z.infer<typeof filterSchema>): Promise<{ rows: ResultRow[]; total: number }> {
  const flag = (['solved', 'stale', 'void'] as const).find((name) => name === status);
  const filter: ResultFilter = {
    ...rest,
    label: LABELS.find((label) => label === status),
    outcome: [...OUTCOMES, 'pending' as const].find((outcome) => outcome === status),
  };
  const { rows, total, hidden } = await listResults(court, filter);
  return { rows: flag ? rows.filter((row) => row[flag]) : rows, total: total + hidden };
}

export default router()
  .get('/choices', async (c) => {
    const { teams, cases } = await courtOf(c).snapshot();
    return c.json({ teams: teams.map(({ id }) => id), hasHiddenSet: cases.some(({ set }) => set === 'hidden') });
  })
  .get('/list', valid('query', filterSchema.extend({ from: index, to: index })), async (c) => {
    const { from, to, ...filter } = c.req.valid('query');
    const { rows, total } = await findRows(courtOf(c), filter);
    return c.json({ from, rows: rows.slice(from, to), shown: rows.length, total });
  })
  .get('/matrix', valid('query', filterSchema.extend({ top: index, bottom: index, left: index, right: index })), async (c) => {
    const { top, bottom, left, right, ...filter } = c.req.valid('query');
    const court = courtOf(c);
    const { rows, total } = await findRows(court, filter);
    const trackOfCase = new Map(rows.map((row) => [row.case, row.track]));
    const cases = (await court.roster()).rules.tracks.flatMap(({ id: track }) =>
      [...trackOfCase].filter(([, its]) => its === track).map(([id]) => ({ id, track })),
    );
    const teams = [...new Set(rows.map(({ team }) => team))].sort(compareNatural);
    const casesInView = new Set(cases.slice(top, bottom).map(({ id }) => id));
    const teamsInView = new Set(teams.slice(left, right));
    const cells = rows.filter((row) => casesInView.has(row.case) && teamsInView.has(row.team));
    return c.json({ cases, teams, cells, shown: rows.length, total });
  })
  .get('/pairs', valid('query', filterSchema), async (c) => {
    const { rows } = await findRows(courtOf(c), c.req.valid('query'));
    return c.json(rows.map((row) => ({ team: row.team, case: row.case })));
  });
