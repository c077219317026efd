import { QUERIES, type SummaryCache } from '../../competition/index.ts';
import { listScoredVersions } from '../../workflows/entries/index.ts';
import { rankHistory } from '../../workflows/final/index.ts';
import { readBoard } from '../../workflows/rebuttal/index.ts';
import { countOpenItems, groupFailures } from '../../workflows/triage/index.ts';
import { appeals, duel, inboxJson, journal, phases, staged, verdictsOn } from './screen-views.ts';

/** What the screens ask of the whole snapshot. These run on the worker's thread, so that the window never waits. */
export const CONSOLE_QUERIES = {
  ...QUERIES,
  appeals,
  countOpenItems,
  duel,
  groupFailures,
  inboxJson,
  journal,
  listScoredVersions,
  phases,
  rankHistory,
  readBoard,
  staged,
  verdictsOn,
};

export type ConsoleCache = SummaryCache<typeof CONSOLE_QUERIES>;
