import type { MiddlewareHandler } from 'hono';
import { actAs } from '../../competition/index.ts';
import { InputError } from '../../lib/index.ts';
import { actingFor } from '../../workflows/jury/index.ts';
import type { ApiEnv } from '../routing.ts';

/**
 * Signs and checks whatever a route decides. A GET tells the journal's length, and a page sends the length that it
 * last saw with each decision. A reviewer who sends none has seen nothing; the organizer's scripts need not send one.
 */
export const asCaller: MiddlewareHandler<ApiEnv> = async (c, next) => {
  const { session, juror, isAdmitted } = c.var;
  const { competition } = session;
  if (competition === null) return next();
  if (c.req.method === 'GET') {
    // Read before the answer is made, so that it never counts an entry that the answer lacks.
    const length = competition.store.journal.count();
    await next();
    return c.header('x-journal-length', String(length));
  }
  const seen = c.req.header('x-journal-seen');
  if (juror === null && seen === undefined) return next();
  if (!/^\d{1,15}$/.test(seen ?? '0'))
    throw new InputError('X-Journal-Seen is not a number.', 'Send the X-Journal-Length of the answer that you read.');
  return actAs(await actingFor(competition, { juror, isAdmitted, seen: Number(seen ?? 0) }), next);
};
