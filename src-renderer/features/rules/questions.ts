import { LABELS, TIE_BREAKS } from '../../../src-main/model/browser.ts';
import type { Scoring } from '../../../src-main/model/index.ts';
import { humanize } from '../../components/text/format.ts';

export interface Setting {
  /** Its keys in competition.yaml, joined by dots. */
  path: string;
  label: string;
  hint?: string;
  /** One of these. */
  choices?: readonly string[];
  /** Several, with commas between them. */
  list?: boolean;
  /** What it means when it is empty. */
  unset?: string;
  wide?: boolean;
}

export interface Question {
  title: string;
  explanation?: string;
  /** Whether its settings belong to a track or to the whole competition. */
  scope: 'track' | 'competition';
  scoring?: Scoring;
  settings: Setting[];
}

const COUNTED_OUTCOMES = ['agent-failure', 'invalid-output', 'no-fix', 'organizer-fault', 'cancelled'];

const budget = (key: string, label: string): Setting => ({ path: `limits.${key}`, label, unset: 'No limit' });
const step = (key: string, label: string): Setting => ({ path: `tie_steps.${key}`, label });

export const NAME: Question = {
  title: 'Competition',
  scope: 'competition',
  settings: [{ path: 'name', label: 'Name of the competition', wide: true }],
};

export const QUESTIONS: Question[] = [
  {
    title: 'Denominator',
    explanation: 'Count an outcome against the team, exclude the case for that team, or void the case for every team.',
    scope: 'track',
    settings: COUNTED_OUTCOMES.map((outcome) => ({
      path: `denominator.${outcome}`,
      label: humanize(outcome),
      choices: ['count', 'exclude', 'void-case'],
    })),
  },
  {
    title: 'Points',
    explanation: "APR-COMP publishes these labels but no points. The defaults are Patchcourt's.",
    scope: 'track',
    scoring: 'patch-quality',
    settings: [
      ...LABELS.map((label) => ({ path: `points.${label}`, label: humanize(label) })),
      { path: 'aggregate', label: "A case's patches", choices: ['mean', 'sum', 'best', 'first'] },
    ],
  },
  {
    title: 'Rebuttal',
    explanation: 'The ranking is provisional until an open rebuttal is closed. None waives it.',
    scope: 'track',
    scoring: 'patch-quality',
    settings: [
      { path: 'rebuttal', label: 'Rebuttal', choices: ['open', 'none'] },
      { path: 'rebuttal_tests_per_case', label: "A team's tests for a case", unset: 'No limit' },
    ],
  },
  {
    title: 'Cost and tie-breaks',
    explanation: 'Time, tokens and spend are shown beside the score. They decide only a tie, and only when named here.',
    scope: 'track',
    settings: [
      {
        path: 'tie_break',
        label: 'Criteria, in order',
        list: true,
        unset: 'Ties stand',
        hint: `Any of ${TIE_BREAKS.join(', ')}. Less is better.`,
        wide: true,
      },
      { path: 'tie_counting.patch_size', label: 'Patch size counts lines', choices: ['added-and-removed', 'added'] },
      { path: 'tie_counting.cases', label: 'Size and build time cover cases', choices: ['solved-by-all', 'all'] },
      step('seconds', 'Round times to (s)'),
      step('memory_mb', 'Round memory to (MiB)'),
      step('lines', 'Round lines to'),
      step('files', 'Round files to'),
      step('tokens', 'Round tokens to'),
      step('cost_usd', 'Round spend to (USD)'),
    ],
  },
  {
    title: 'Budgets',
    explanation:
      'For one team on one case. A case may override them. Results made under other budgets are judged again.',
    scope: 'track',
    settings: [
      budget('agent_seconds', 'Agent wall time (s)'),
      budget('agent_cpus', 'Agent CPUs'),
      budget('agent_cpu_seconds', 'Agent CPU time (s)'),
      budget('agent_memory_mb', 'Agent memory (MiB)'),
      budget('agent_disk_mb', 'Agent storage (MiB)'),
      budget('feedback_builds', 'Build attempts'),
      budget('model_calls', 'Model calls'),
      budget('tool_calls', 'Tool calls'),
      budget('tokens', 'Tokens'),
      budget('cost_usd', 'Spend (USD)'),
      budget('gpus', 'GPUs'),
      budget('build_seconds', 'Build wall time (s)'),
      budget('test_seconds', 'Test wall time (s)'),
      budget('cpus', 'Build CPUs'),
      budget('memory_mb', 'Build memory (MiB)'),
      budget('disk_mb', 'Build storage (MiB)'),
    ],
  },
  {
    title: 'Cadence',
    explanation: 'The queue takes the teams in turn, case by case.',
    scope: 'competition',
    settings: [
      { path: 'cadence.deadline', label: 'Deadline', unset: 'The freeze', hint: 'As 2027-01-31T23:59:00Z' },
      { path: 'cadence.submissions_per_day', label: 'Submissions per day', unset: 'No limit' },
      { path: 'cadence.reruns', label: 'Reruns of a result', unset: 'No limit' },
      { path: 'cadence.concurrent_cases', label: "A team's cases at once", unset: 'No limit' },
      { path: 'cadence.score_visibility', label: 'Scores before the deadline', choices: ['public', 'own', 'none'] },
    ],
  },
  {
    title: 'Reproducibility',
    explanation: 'When more reruns differ than the tolerance allows, the ranking stays provisional.',
    scope: 'competition',
    settings: [
      { path: 'reproducibility.keep_days', label: 'Keep old artifacts (days)' },
      { path: 'reproducibility.rerun_share', label: 'Share of verdicts to rerun', hint: 'From 0 to 1' },
      { path: 'reproducibility.tolerance', label: 'Share that may differ', hint: 'From 0 to 1' },
      {
        path: 'reproducibility.changed_verdict',
        label: 'A changed verdict',
        choices: ['review', 'keep-first', 'take-worse'],
      },
      { path: 'reproducibility.disclosures', label: 'Required disclosures', list: true, unset: 'None' },
    ],
  },
];

export function auditQuestion(rules: readonly { id: string; title: string }[]): Question {
  return {
    title: 'Audit',
    explanation:
      'By default a rule rejects only the unmistakable, and asks for a review otherwise. Patterns of your own go in competition.yaml.',
    scope: 'track',
    settings: rules.map(({ id, title }) => ({
      path: `audit.rules.${id}`,
      label: title,
      choices: ['', 'off', 'review', 'reject'],
    })),
  };
}
