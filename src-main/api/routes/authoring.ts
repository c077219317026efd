import { z } from 'zod';
import { generateTests } from '../../authoring/generate-tests.ts';
import { caseFormSchema, createCase } from '../../authoring/new-case.ts';
import { checkCases } from '../../court/check-cases.ts';
import { RUNNER_KINDS, SUITES } from '../../model/vocabulary.ts';
import { onEngine, stopWork, workOf } from '../on-engine.ts';
import { courtOf, router, valid } from '../routing.ts';

const runner = z.enum(RUNNER_KINDS).optional();
const newCaseSchema = z.object({
  id: z.string(),
  form: caseFormSchema,
  source: z.string(),
  fix: z.string().nullable(),
});
const testsSchema = z.object({ case: z.string(), suite: z.enum(SUITES), inputs: z.string(), runner });
const checkSchema = z.object({ cases: z.array(z.string()), seal: z.boolean(), runner });

export default router()
  .post('/case', valid('json', newCaseSchema), async (c) => {
    const { places } = c.var.session;
    const { source, fix, ...rest } = c.req.valid('json');
    const paths = { source: places.path(source), fix: fix === null ? null : places.path(fix) };
    return c.json({ id: await createCase(courtOf(c), { ...rest, ...paths }) });
  })
  .post('/tests', valid('json', testsSchema), async (c) => {
    const { session } = c.var;
    const request = c.req.valid('json');
    const inputs = [session.places.path(request.inputs)];
    return c.json(
      await onEngine(session, (court, options) => generateTests(court, { ...request, ...options, inputs })),
    );
  })
  .post('/check', valid('json', checkSchema), async (c) => {
    const request = c.req.valid('json');
    return c.json(await onEngine(c.var.session, (court, options) => checkCases(court, { ...request, ...options })));
  })
  .post('/stop', (c) => {
    stopWork(courtOf(c));
    return c.json({});
  })
  .get('/activities', (c) => {
    const activities = workOf(courtOf(c)).activities.list();
    return c.json(activities.map(({ case: id, kind, detail }) => ({ case: id, kind, detail })));
  });
