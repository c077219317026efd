import { z } from 'zod';
import { count, keyword, listOf, numeric, positiveWhole, text, moment } from './fields.ts';
import { group, setting } from './setting.ts';

export const cadenceSchema = group({
  deadline: setting(moment.optional(), {
    affects: 'scoring',
    help: 'Versions that arrive later cannot be final.',
    form: { card: 'cadence', label: 'Deadline', unset: 'The freeze', hint: 'Such as 2027-01-31T23:59:00Z' },
  }),
  submissions_per_day: setting(positiveWhole.optional(), {
    affects: 'schedule',
    help: 'Most versions from one team in a UTC day.',
    form: { card: 'cadence', label: 'Submissions per day', unset: 'No limit' },
  }),
  reruns: setting(count.optional(), {
    affects: 'schedule',
    help: 'Most reruns of one result; unlimited if unset.',
    form: { card: 'cadence', label: 'Reruns of a result', unset: 'No limit' },
  }),
  concurrent_cases: setting(positiveWhole.optional(), {
    affects: 'schedule',
    help: 'Most cases of one team that run at once.',
    form: { card: 'cadence', label: "A team's cases at once", unset: 'No limit' },
  }),
  score_visibility: setting(keyword(['public', 'own', 'none']).default('public'), {
    affects: 'display',
    help: 'Who sees scores before the deadline.',
    form: { card: 'cadence', label: 'Scores before the deadline' },
  }),
  appeals_from: setting(moment.optional(), {
    affects: 'schedule',
    help: 'Appeals that arrive earlier are refused.',
    form: { card: 'cadence', label: 'Appeals from', unset: 'The start', hint: 'Such as 2027-02-07T00:00:00Z' },
  }),
  appeals_until: setting(moment.optional(), {
    affects: 'schedule',
    help: 'Appeals that arrive later are refused.',
    form: { card: 'cadence', label: 'Appeals until', unset: 'No end', hint: 'Such as 2027-02-14T23:59:00Z' },
  }),
});

export const reproducibilitySchema = group({
  keep_days: setting(count.default(365), {
    affects: 'schedule',
    help: 'How long `gc` keeps the logs and artifacts of attempts that do not count.',
    form: { card: 'reproducibility', label: 'Keep old artifacts (days)' },
  }),
  rerun_share: setting(numeric(z.number().min(0).max(1)).default(0), {
    affects: 'schedule',
    help: 'The share of verdicts to judge twice.',
    form: { card: 'reproducibility', label: 'Share of verdicts to rerun', hint: 'From 0 to 1' },
  }),
  tolerance: setting(numeric(z.number().min(0).max(1)).default(0), {
    affects: 'scoring',
    help: 'The share of reruns that may differ.',
    form: { card: 'reproducibility', label: 'Share that may differ', hint: 'From 0 to 1' },
  }),
  changed_verdict: setting(keyword(['review', 'keep-first', 'take-worse']).default('review'), {
    affects: 'scoring',
    form: { card: 'reproducibility', label: 'A changed verdict' },
  }),
  disclosures: setting(listOf(text).default([]), {
    affects: 'scoring',
    help: 'What each entry.yaml must disclose.',
    form: { card: 'reproducibility', label: 'Required disclosures', unset: 'None' },
  }),
});
