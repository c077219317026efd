import { z } from 'zod';
import { listOf, text } from './fields.ts';

/** entry.yaml. */
export const entrySchema = z.strictObject({
  name: text.optional().describe("Shown beside the team's id, which is its folder's name."),
  members: listOf(text).default([]),
  tracks: listOf(text).optional().describe('If unset: every track for an agent, else those that it has a patch in.'),
  disclosures: z.record(z.string(), z.string()).default({}),
});

export type EntrySettings = z.infer<typeof entrySchema>;
