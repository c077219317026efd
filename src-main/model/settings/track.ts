import { z } from 'zod';
import { SCORINGS, TIE_BREAKS } from '../vocabulary.ts';
import { auditSettingsSchema } from './audit.ts';
import { flag, keyword, listOf, numeric, positive, positiveWhole, text } from './fields.ts';
import { limitsSchema } from './limits.ts';

const counting = keyword(['count', 'exclude', 'void-case']);
const points = numeric(z.number());

export const trackSchema = z.strictObject({
  id: text,
  name: text.optional(),
  scoring: keyword(SCORINGS),
  denominator: z
    .strictObject({
      'build-failure': counting.default('count'),
      'invalid-output': counting.default('count'),
      'agent-failure': counting.default('count'),
      'no-fix': counting.default('count'),
      'organizer-fault': counting.default('exclude'),
      cancelled: counting.default('exclude'),
    })
    .prefault({})
    .describe('How each outcome counts. `void-case` takes the case out for every team.'),
  points: z
    .strictObject({
      invalid: points.default(-4),
      incorrect: points.default(-2),
      'over-fitting': points.default(-1),
      correct: points.default(2),
      'high-quality': points.default(4),
    })
    .prefault({})
    .describe('Points of each label.'),
  aggregate: keyword(['mean', 'sum', 'best', 'first']).default('mean').describe("How a case's patches add up."),
  tie_break: listOf(keyword(TIE_BREAKS)).optional().describe('Criteria in order; less is better.'),
  tie_steps: z
    .strictObject({
      seconds: positive.default(1),
      memory_mb: positive.default(1),
      lines: positiveWhole.default(1),
      files: positiveWhole.default(1),
      tokens: positiveWhole.default(1),
      cost_usd: positive.default(0.01),
    })
    .prefault({})
    .describe('Totals are rounded to these steps before they are compared.'),
  tie_counting: z
    .strictObject({
      patch_size: keyword(['added-and-removed', 'added']).default('added-and-removed'),
      cases: keyword(['solved-by-all', 'all']).default('solved-by-all'),
    })
    .prefault({})
    .describe('Which lines count as patch size, and over which cases size, files and build time are summed.'),
  rebuttal: keyword(['open', 'none']).optional().describe('`none` waives the rebuttal.'),
  rebuttal_tests_per_case: positiveWhole.optional().describe('Most adversarial tests from one team for one case.'),
  patches: keyword(['mend', 'strict']).optional().describe('`strict` turns the mending of damaged diffs off.'),
  emulation_factor: numeric(z.number().min(1)).optional().describe('Multiplies time limits under emulation.'),
  compiler_cache: flag.default(true).describe("Lets entries' builds read a cache that the organizer's builds filled."),
  limits: limitsSchema.default({}),
  agent_image: text.optional().describe('The image of the managed Python runtime.'),
  audit: auditSettingsSchema.prefault({}),
});
