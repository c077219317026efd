import { z } from 'zod';
import { CASE_SETS, RUNNER_KINDS } from '../../model/index.ts';

const ids = z.array(z.string()).optional();

export const selectionSchema = z.object({
  tracks: ids,
  teams: ids,
  cases: ids,
  pairs: z.array(z.object({ team: z.string(), case: z.string() })).optional(),
});
export type SelectionBody = z.infer<typeof selectionSchema>;

export const runRequestSchema = selectionSchema.extend({
  set: z.enum(CASE_SETS).optional(),
  rerun: z.boolean().optional(),
  runner: z.enum(RUNNER_KINDS).optional(),
});
export type RunBody = z.infer<typeof runRequestSchema>;
