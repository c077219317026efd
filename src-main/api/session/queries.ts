import { QUERIES, type SummaryCache } from '../../competition/index.ts';
import { rankHistory } from '../../workflows/final/index.ts';
import { countOpenItems, groupFailures } from '../../workflows/triage/index.ts';
import { appeals, board, duel, inboxJson, journal, phases, staged, verdictsOn, versionScores } from './screen-views.ts';

/** What the screens ask of the whole snapshot. These run on the worker's thread, so that the window never waits. */
export const CONSOLE_QUERIES = {
  ...QUERIES,
  appeals,
  board,
  countOpenItems,
  duel,
  groupFailures,
  inboxJson,
  journal,
  phases,
  rankHistory,
  staged,
  verdictsOn,
  versionScores,
};

export type ConsoleCache = SummaryCache<typeof CONSOLE_QUERIES>;
