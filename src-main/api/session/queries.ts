import { QUERIES, type CompetitionView, type SummaryCache } from '../../competition/index.ts';
import { listScoredVersions } from '../../workflows/entries/index.ts';
import { countOpenItems, viewInbox, viewStaged, withTeamView, type StagedView } from '../../workflows/triage/index.ts';

interface Viewing {
  blind: boolean;
  running: boolean;
}

/** As JSON text, since copying thousands of items between threads would stall the window. */
async function inboxJson(view: CompetitionView, { blind, running }: Viewing): Promise<string> {
  return JSON.stringify(await withTeamView(view, blind, (teamView) => viewInbox(view, teamView, running)));
}

function staged(view: CompetitionView, { blind, running }: Viewing): Promise<StagedView> {
  return withTeamView(view, blind, (teamView) => viewStaged(view, teamView, running));
}

/** What the screens ask of the whole snapshot. These run on the worker's thread, so that the window never waits. */
export const CONSOLE_QUERIES = { ...QUERIES, countOpenItems, listScoredVersions, inboxJson, staged };

export type ConsoleCache = SummaryCache<typeof CONSOLE_QUERIES>;
