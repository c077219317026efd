import { z } from 'zod';
import { generateTests } from '../../authoring/generate-tests.ts';
import { caseFormSchema, createCase } from '../../authoring/new-case.ts';
import { checkCases } from '../../court/check-cases.ts';
import { NoEngineError } from '../../court/choose-runner.ts';
import type { Court } from '../../court/court.ts';
import { Activities } from '../../judge/activities.ts';
import { RUNNER_KINDS, SUITES } from '../../model/vocabulary.ts';
import { courtOf, router, valid } from '../routing.ts';

/** With no engine, the page offers the host runner and asks again. */
export type EngineAnswer<Result> = { result: Result } | { noEngine: string };

const runner = z.enum(RUNNER_KINDS).optional();
const newCaseSchema = z.object({
  id: z.string(),
  form: caseFormSchema,
  source: z.string(),
  fix: z.string().nullable(),
});
const testsSchema = z.object({ case: z.string(), suite: z.enum(SUITES), inputs: z.string(), runner });
const checkSchema = z.object({ cases: z.array(z.string()), seal: z.boolean(), runner });

const activitiesByCourt = new WeakMap<Court, Activities>();

function activitiesOf(court: Court): Activities {
  const activities = activitiesByCourt.get(court) ?? new Activities();
  activitiesByCourt.set(court, activities);
  return activities;
}

async function onEngine<Result>(work: Promise<Result>): Promise<EngineAnswer<Result>> {
  try {
    return { result: await work };
  } catch (error) {
    if (error instanceof NoEngineError) return { noEngine: error.problem.cause };
    throw error;
  }
}

export default router()
  .post('/case', valid('json', newCaseSchema), async (c) => {
    const { places } = c.var.session;
    const { source, fix, ...rest } = c.req.valid('json');
    const paths = { source: places.path(source), fix: fix === null ? null : places.path(fix) };
    return c.json({ id: await createCase(courtOf(c), { ...rest, ...paths }) });
  })
  .post('/tests', valid('json', testsSchema), async (c) => {
    const court = courtOf(c);
    const request = c.req.valid('json');
    const inputs = [c.var.session.places.path(request.inputs)];
    return c.json(await onEngine(generateTests(court, { ...request, inputs, activities: activitiesOf(court) })));
  })
  .post('/check', valid('json', checkSchema), async (c) => {
    const court = courtOf(c);
    return c.json(await onEngine(checkCases(court, { ...c.req.valid('json'), activities: activitiesOf(court) })));
  })
  .get('/activities', (c) => {
    const activities = activitiesOf(courtOf(c)).list();
    return c.json(activities.map(({ case: id, kind, detail }) => ({ case: id, kind, detail })));
  });
