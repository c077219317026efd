import { QUERIES, type SummaryCache } from '../../competition/index.ts';
import { rankHistory } from '../../workflows/final/index.ts';
import { countAdmittedPatches, previewRules } from '../../workflows/rules/index.ts';
import { countOpenItems, groupFailures } from '../../workflows/triage/index.ts';
import { plan, preview, previewMotion } from './changes.ts';
import {
  appeals,
  board,
  duel,
  inboxJson,
  journal,
  mergeView,
  patternMatches,
  phases,
  staged,
  testsOfItem,
  verdictsOn,
  versionScores,
} from './screen-views.ts';

/** What the screens ask of the whole snapshot. These run on the worker's thread, so that the window never waits. */
export const CONSOLE_QUERIES = {
  ...QUERIES,
  appeals,
  board,
  countAdmittedPatches,
  countOpenItems,
  duel,
  groupFailures,
  inboxJson,
  journal,
  mergeView,
  patternMatches,
  phases,
  plan,
  preview,
  previewMotion,
  previewRules,
  rankHistory,
  staged,
  testsOfItem,
  verdictsOn,
  versionScores,
};

export type ConsoleCache = SummaryCache<typeof CONSOLE_QUERIES>;
