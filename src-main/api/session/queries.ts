import { QUERIES, type SummaryCache } from '../../competition/index.ts';
import { listScoredVersions } from '../../workflows/entries/index.ts';
import { countOpenItems } from '../../workflows/triage/index.ts';

/** What the screens ask of the whole snapshot. These run on the worker's thread, so that the window never waits. */
export const CONSOLE_QUERIES = { ...QUERIES, countOpenItems, listScoredVersions };

export type ConsoleCache = SummaryCache<typeof CONSOLE_QUERIES>;
