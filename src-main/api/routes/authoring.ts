import { z } from 'zod';
import { generateTests } from '../../authoring/generate-tests.ts';
import { caseFormSchema, createCase } from '../../authoring/new-case.ts';
import { checkCases } from '../../court/check-cases.ts';
import { NoEngineError } from '../../court/choose-runner.ts';
import type { Court } from '../../court/court.ts';
import type { EngineOptions } from '../../court/with-session.ts';
import { Activities } from '../../judge/activities.ts';
import { InputError } from '../../model/errors.ts';
import { RUNNER_KINDS, SUITES } from '../../model/vocabulary.ts';
import { courtOf, router, valid } from '../routing.ts';
import type { Session } from '../session.ts';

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

interface Work {
  activities: Activities;
  stopper: AbortController;
}

const workByCourt = new WeakMap<Court, Work>();

function workOf(court: Court): Work {
  const work = workByCourt.get(court) ?? { activities: new Activities(), stopper: new AbortController() };
  workByCourt.set(court, work);
  return work;
}

function stop(court: Court): void {
  workOf(court).stopper.abort();
  workByCourt.delete(court);
}

/** The work ends when the organizer stops it or closes the competition. */
async function onEngine<Result>(
  session: Session,
  work: (court: Court, options: EngineOptions) => Promise<Result>,
): Promise<EngineAnswer<Result>> {
  const court = session.requireCourt();
  const { activities, stopper } = workOf(court);
  const stopListening = session.subscribe(() => session.court !== court && stop(court));
  try {
    const result = await work(court, { activities, signal: stopper.signal });
    stopper.signal.throwIfAborted();
    return { result };
  } catch (error) {
    if (error instanceof NoEngineError) return { noEngine: error.problem.cause };
    throw stopper.signal.aborted ? new InputError('The check was stopped.', 'Press Check to start it again.') : error;
  } finally {
    stopListening();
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
    stop(courtOf(c));
    return c.json({});
  })
  .get('/activities', (c) => {
    const activities = workOf(courtOf(c)).activities.list();
    return c.json(activities.map(({ case: id, kind, detail }) => ({ case: id, kind, detail })));
  });
