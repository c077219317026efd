import { z } from 'zod';
import { scoringOf, SCORINGS, type Scoring } from '../scorings/table.ts';
import { AUDIT_SEVERITIES } from './audit.ts';
import { competitionSchema } from './competition.ts';
import { flag } from './fields.ts';
import { DEFAULT_LIMITS, limitsSchema } from './limits.ts';
import { modelSchema } from './models.ts';
import { innerSchema, listSettings, type CardId, type ListedSetting, type Prompt } from './setting.ts';
import { trackSchema } from './track.ts';

export interface FormField extends Omit<Prompt, 'card'> {
  /** Its keys in competition.yaml, starting from the track or the list's item if it belongs to one. */
  path: string[];
  help?: string;
  /** Makes the control a menu. An empty choice stands for "unset". */
  choices?: readonly string[];
  /** Takes several values. */
  list?: boolean;
  /** The values that a list may hold, if they are few. */
  items?: readonly string[];
}

export interface FormCard {
  title: string;
  explanation?: string;
  scope: 'track' | 'competition';
  /** Shown only for tracks with one of these scorings. */
  scorings?: Scoring[];
  /** Set if the card edits a list, with a row for each item and a column for each field. */
  rows?: { list: 'tracks' | 'models'; noun: string };
  fields: FormField[];
}

/** In the order of the screen. */
const CARDS: Record<CardId, Omit<FormCard, 'fields'>> = {
  name: { title: 'Competition', scope: 'competition' },
  tracks: {
    title: 'Tracks',
    explanation: 'A track that a case or an entry names keeps its id and its scoring. Its name can always change.',
    scope: 'competition',
    rows: { list: 'tracks', noun: 'track' },
  },
  models: {
    title: 'Models',
    explanation:
      'Agents may call only these, and the first is their default. Prices are in USD for a million tokens. Your endpoint and key go on the Agents screen.',
    scope: 'competition',
    rows: { list: 'models', noun: 'model' },
  },
  cadence: { title: 'Cadence', explanation: 'The queue takes the teams in turn, case by case.', scope: 'competition' },
  reproducibility: {
    title: 'Reproducibility',
    explanation: 'When more reruns differ than the tolerance allows, the ranking stays provisional.',
    scope: 'competition',
  },
  denominator: {
    title: 'Denominator',
    explanation: 'Count an outcome against the team, exclude the case for that team, or void the case for every team.',
    scope: 'track',
  },
  points: {
    title: 'Points',
    explanation: "APR-COMP publishes these labels but no points. The defaults are Patchcourt's.",
    scope: 'track',
    scorings: SCORINGS.filter((scoring) => scoringOf({ scoring }).caseResult === 'labels'),
  },
  rebuttal: {
    title: 'Rebuttal',
    explanation: 'The ranking is provisional until an open rebuttal is closed. None waives it.',
    scope: 'track',
    scorings: SCORINGS.filter((scoring) => scoringOf({ scoring }).allowsRebuttal),
  },
  ties: {
    title: 'Cost and tie-breaks',
    explanation: 'Time, tokens and spend are shown beside the score. They decide only a tie, and only when named here.',
    scope: 'track',
  },
  budgets: {
    title: 'Budgets',
    explanation:
      'For one agent on one case. A case may override them. Results made under other budgets are judged again.',
    scope: 'track',
  },
  limits: {
    title: 'Limits of builds and tests',
    explanation: 'A case may override them. Results made under other limits are judged again.',
    scope: 'track',
  },
  judging: { title: 'Judging', explanation: 'Results made under other settings are judged again.', scope: 'track' },
};

const FLAG_CHOICES = ['true', 'false'];

function fieldOf({ path, schema, help, fallback }: ListedSetting, prompt: Prompt): FormField {
  const inner = innerSchema(schema);
  const isFlag = inner instanceof z.ZodUnion && inner.options === flag.options;
  const words = inner instanceof z.ZodEnum ? inner.options.map(String) : isFlag ? FLAG_CHOICES : undefined;
  const unset = fallback === undefined ? prompt.unset : String(fallback);
  const choices = words && unset !== undefined ? ['', ...words] : words;
  const item = inner instanceof z.ZodArray ? innerSchema(inner.element) : undefined;
  const items = item instanceof z.ZodEnum ? item.options.map(String) : undefined;
  return { ...prompt, path, help, unset, choices, list: item !== undefined, items };
}

function auditCard(rules: readonly { id: string; title: string }[]): FormCard {
  const choices = ['', ...AUDIT_SEVERITIES];
  return {
    title: 'Audit',
    explanation: 'By default a rule rejects only the unmistakable, and asks for a review otherwise.',
    scope: 'track',
    fields: rules.map(({ id, title }) => ({ path: ['audit', 'rules', id], label: title, choices })),
  };
}

/** The cards of the Rules screen. Each holds the settings that name it, in the order of their schema. */
export function rulesForm(auditRules: readonly { id: string; title: string }[]): FormCard[] {
  const defaults = new Map(Object.entries(DEFAULT_LIMITS));
  const limits = listSettings(limitsSchema, ['limits']).map((limit) => ({
    ...limit,
    fallback: limit.fallback ?? defaults.get(limit.path[1] ?? ''),
  }));
  const settings = [...[competitionSchema, trackSchema, modelSchema].flatMap((map) => listSettings(map)), ...limits];
  const cards = Object.entries(CARDS).map(([id, card]) => ({
    ...card,
    fields: settings.flatMap((each) => (each.form?.card === id ? fieldOf(each, each.form) : [])),
  }));
  return [...cards, auditCard(auditRules)];
}
