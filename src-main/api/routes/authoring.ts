import { z } from 'zod';
import { atField } from '../../lib/index.ts';
import { CASE_SETS, caseSchema, RUNNER_KINDS, SUITES, type SuiteName } from '../../model/index.ts';
import {
  caseFolderOf,
  caseFormSchema,
  checkCases,
  createCase,
  generateTests,
  moveCases,
  readCaseFile,
  saveCaseFile,
} from '../../workflows/cases/index.ts';
import { onEngine, stopChecks, activitiesOfChecks } from '../jobs/on-engine.ts';
import { competitionOf, router, valid } from '../routing.ts';

const runner = z.enum(RUNNER_KINDS).optional();
const placesBySuite = z.partialRecord(z.enum(SUITES), z.union([z.string(), z.array(z.string())])).optional();
const newCaseSchema = z.object({
  id: z.string(),
  form: caseFormSchema,
  source: z.string(),
  fix: z.string().nullable(),
  tests: placesBySuite,
  inputs: placesBySuite,
});
const ofCase = z.object({ case: z.string() });
const testsSchema = z.object({
  case: z.string(),
  suite: z.enum(SUITES).default('private'),
  inputs: z.string().optional(),
  prefer: z.enum(['given', 'reference']).optional(),
  runner,
});
const checkSchema = z.object({ cases: z.array(z.string()), seal: z.boolean(), runner });

export default router()
  .post('/case', valid('json', newCaseSchema), async (c) => {
    const { places } = c.var.session;
    const { source, fix, tests = {}, inputs = {}, ...rest } = c.req.valid('json');
    const pathOf = (field: string, place: string): Promise<string> => atField(field, () => places.path(place));
    const pathsOf = async (bySuite: typeof tests): Promise<Partial<Record<SuiteName, string[]>>> => {
      const paths: Partial<Record<SuiteName, string[]>> = {};
      for (const suite of SUITES)
        paths[suite] = await Promise.all([bySuite[suite] ?? []].flat().map((place) => pathOf(suite, place)));
      return paths;
    };
    const dropped = {
      source: await pathOf('source', source),
      fix: fix === null ? null : await pathOf('fix', fix),
      tests: await pathsOf(tests),
      inputs: await pathsOf(inputs),
    };
    return c.json(await createCase(competitionOf(c), { ...rest, ...dropped }));
  })
  .get('/settings', valid('query', ofCase), async (c) => {
    const competition = competitionOf(c);
    const { text } = readCaseFile(caseFolderOf(competition, c.req.valid('query').case));
    return c.json({ text, keys: Object.keys(caseSchema.shape), frozen: (await competition.reading()).frozen !== null });
  })
  .post('/settings', valid('json', ofCase.extend({ before: z.string(), text: z.string() })), async (c) => {
    return c.json(await saveCaseFile(competitionOf(c), c.req.valid('json')));
  })
  .post('/show', valid('json', ofCase), (c) => {
    c.var.session.requireDesktop().showInFileManager(caseFolderOf(competitionOf(c), c.req.valid('json').case));
    return c.json({});
  })
  .post('/move', valid('json', z.object({ cases: z.array(z.string()), set: z.enum(CASE_SETS) })), async (c) => {
    const { cases, set } = c.req.valid('json');
    return c.json({ moved: await moveCases(competitionOf(c), cases, set) });
  })
  .post('/tests', valid('json', testsSchema), async (c) => {
    const { session } = c.var;
    const request = c.req.valid('json');
    const inputs = request.inputs === undefined ? [] : [session.places.path(request.inputs)];
    return c.json(
      await onEngine(competitionOf(c), { kind: 'cases' }, (options) =>
        generateTests(competitionOf(c), { ...request, ...options, inputs }),
      ),
    );
  })
  .post('/check', valid('json', checkSchema), async (c) => {
    const request = c.req.valid('json');
    return c.json(
      await onEngine(competitionOf(c), { kind: 'cases' }, (options) =>
        checkCases(competitionOf(c), { ...request, ...options }),
      ),
    );
  })
  .post('/stop', (c) => {
    stopChecks(competitionOf(c));
    return c.json({});
  })
  .get('/activities', (c) => {
    const activities = activitiesOfChecks(competitionOf(c));
    return c.json(activities.map(({ case: id, kind, detail }) => ({ case: id, kind, detail })));
  });
