import { z } from 'zod';
import { count, keyword, listOf, numeric, positiveWhole, text, typedMoment } from './fields.ts';

export const cadenceSchema = z.strictObject({
  deadline: typedMoment.optional().describe('Versions that arrive later cannot be final.'),
  submissions_per_day: positiveWhole.optional().describe('Most versions from one team in a UTC day.'),
  reruns: count.optional().describe('Most reruns of one result; unlimited if unset.'),
  concurrent_cases: positiveWhole.optional().describe('Most cases of one team that run at once.'),
  score_visibility: keyword(['public', 'own', 'none'])
    .default('public')
    .describe('Who sees scores before the deadline.'),
});

export const reproducibilitySchema = z.strictObject({
  keep_days: count.default(365).describe('How long `gc` keeps the logs and artifacts of attempts that do not count.'),
  rerun_share: numeric(z.number().min(0).max(1)).default(0).describe('The share of verdicts to judge twice.'),
  tolerance: numeric(z.number().min(0).max(1)).default(0).describe('The share of reruns that may differ.'),
  changed_verdict: keyword(['review', 'keep-first', 'take-worse']).default('review'),
  disclosures: listOf(text).default([]).describe('What each entry.yaml must disclose.'),
});
