import { z } from 'zod';
import { reviewerName, reviewerSettings } from '../../platform/reviewer.ts';
import { previewChange, withDecisions } from '../../scoring/preview.ts';
import { courtOf, router, valid } from '../routing.ts';

const entries = z.array(z.string()).min(1);

export default router()
  .get('/reviewer', (c) => c.json(reviewerSettings.read()))
  .post('/reviewer', valid('json', z.object({ name: z.string().trim().min(1) })), (c) => {
    reviewerSettings.write(c.req.valid('json'));
    return c.json({});
  })
  .post('/undo-preview', valid('json', z.object({ entries, blind: z.boolean() })), async (c) => {
    const snapshot = await courtOf(c).snapshot();
    const undoings = c.req.valid('json').entries.map((entry) => ({ kind: 'undo', entry }) as const);
    return c.json(previewChange(snapshot, withDecisions(snapshot, undoings)));
  })
  .post('/undo', valid('json', z.object({ entries, reason: z.string() })), (c) => {
    const { entries, reason } = c.req.valid('json');
    courtOf(c).decide(
      entries.map((entry) => ({ kind: 'undo', entry })),
      { who: reviewerName(), why: reason },
    );
    return c.json({});
  });
