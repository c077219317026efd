import { z } from 'zod';
import { generateTests } from '../../authoring/generate-tests.ts';
import { caseFormSchema, createCase } from '../../authoring/new-case.ts';
import { checkCases } from '../../court/check-cases.ts';
import { caseSchema } from '../../model/settings/case.ts';
import { CASE_SETS, RUNNER_KINDS, SUITES } from '../../model/vocabulary.ts';
import { caseFolderOf, moveCases, readCaseFile, saveCaseFile } from '../case-file.ts';
import { onEngine, stopWork, workOf } from '../on-engine.ts';
import { courtOf, router, valid } from '../routing.ts';

const runner = z.enum(RUNNER_KINDS).optional();
const newCaseSchema = z.object({
  id: z.string(),
  form: caseFormSchema,
  source: z.string(),
  fix: z.string().nullable(),
});
const ofCase = z.object({ case: z.string() });
const testsSchema = z.object({ case: z.string(), suite: z.enum(SUITES), inputs: z.string(), runner });
const checkSchema = z.object({ cases: z.array(z.string()), seal: z.boolean(), runner });

export default router()
  .post('/case', valid('json', newCaseSchema), async (c) => {
    const { places } = c.var.session;
    const { source, fix, ...rest } = c.req.valid('json');
    const paths = { source: places.path(source), fix: fix === null ? null : places.path(fix) };
    return c.json({ id: await createCase(courtOf(c), { ...rest, ...paths }) });
  })
  .get('/settings', valid('query', ofCase), async (c) => {
    const court = courtOf(c);
    const { text } = readCaseFile(caseFolderOf(court, c.req.valid('query').case));
    return c.json({ text, keys: Object.keys(caseSchema.shape), frozen: (await court.reading()).frozen !== null });
  })
  .post('/settings', valid('json', ofCase.extend({ before: z.string(), text: z.string() })), async (c) => {
    await saveCaseFile(courtOf(c), c.req.valid('json'));
    return c.json({});
  })
  .post('/show', valid('json', ofCase), (c) => {
    c.var.session.requireDesktop().showInFileManager(caseFolderOf(courtOf(c), c.req.valid('json').case));
    return c.json({});
  })
  .post('/move', valid('json', z.object({ cases: z.array(z.string()), set: z.enum(CASE_SETS) })), async (c) => {
    const { cases, set } = c.req.valid('json');
    return c.json({ moved: await moveCases(courtOf(c), cases, set) });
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
