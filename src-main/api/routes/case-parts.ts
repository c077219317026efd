import { z } from 'zod';
import { atField } from '../../lib/index.ts';
import { RUNNER_KINDS, SUITES, TEST_KINDS } from '../../model/index.ts';
import {
  caseFolderOf,
  discardInputs,
  keepInputs,
  listRemoved,
  readDrops,
  readTestFiles,
  regenerateTests,
  removeCase,
  removeTest,
  replaceReference,
  replaceSource,
  restoreRemoved,
  saveTest,
} from '../../workflows/cases/index.ts';
import { onEngine } from '../jobs/on-engine.ts';
import { competitionOf, router, valid } from '../routing.ts';

const suite = z.enum(SUITES);
const ofCase = z.object({ case: z.string() });
const dropSchema = ofCase.extend({ place: z.string() });
const testSchema = ofCase.extend({ suite, kind: z.enum([...TEST_KINDS, 'file']), name: z.string() });
const editsSchema = z.array(z.object({ path: z.string(), before: z.string(), text: z.string() }));
const regenerationSchema = ofCase.extend({
  only: z.object({ suite, name: z.string() }).optional(),
  runner: z.enum(RUNNER_KINDS).optional(),
});

export default router()
  .post('/replace', valid('json', dropSchema.extend({ part: z.enum(['source', 'reference']) })), async (c) => {
    const { case: id, place, part } = c.req.valid('json');
    const replace = part === 'source' ? replaceSource : replaceReference;
    return c.json(await atField(part, () => replace(competitionOf(c), id, c.var.session.places.path(place))));
  })
  .post('/keep-inputs', valid('json', dropSchema.extend({ suite })), async (c) => {
    const competition = competitionOf(c);
    const request = c.req.valid('json');
    caseFolderOf(competition, request.case);
    const drops = await readDrops(request.suite, [c.var.session.places.path(request.place)]);
    keepInputs(competition.folder, request.case, drops);
    return c.json({});
  })
  .post('/discard-inputs', valid('json', ofCase), (c) => {
    const competition = competitionOf(c);
    // The id becomes part of a path, so it must be a case's.
    caseFolderOf(competition, c.req.valid('json').case);
    discardInputs(competition.folder, c.req.valid('json').case);
    return c.json({});
  })
  .get('/test', valid('query', testSchema), (c) => c.json(readTestFiles(competitionOf(c), c.req.valid('query'))))
  .post('/test', valid('json', testSchema.extend({ edits: editsSchema })), async (c) => {
    const { edits, ...test } = c.req.valid('json');
    return c.json(await saveTest(competitionOf(c), test, edits));
  })
  .post('/regenerate', valid('json', regenerationSchema), async (c) =>
    c.json(
      await onEngine(competitionOf(c), { kind: 'cases' }, (options) =>
        regenerateTests(competitionOf(c), { ...c.req.valid('json'), ...options }),
      ),
    ),
  )
  .post('/remove-test', valid('json', testSchema), async (c) =>
    c.json(await removeTest(competitionOf(c), c.req.valid('json'))),
  )
  .post('/remove', valid('json', ofCase), async (c) =>
    c.json(await removeCase(competitionOf(c), c.req.valid('json').case)),
  )
  .get('/removed', (c) => c.json(listRemoved(competitionOf(c))))
  .post('/restore', valid('json', z.object({ kind: z.enum(['case', 'test']), id: z.string() })), async (c) => {
    const { kind, id } = c.req.valid('json');
    await restoreRemoved(competitionOf(c), kind, id);
    return c.json({});
  });
