import { partition } from 'es-toolkit';
import { cachedRanking, type CompetitionView } from '../../competition/index.ts';
import { compareNatural } from '../../lib/index.ts';
import type { Caveat } from '../../model/index.ts';
import { showItem, showTeams, type TeamView } from './blind.ts';
import { inboxOf } from './inbox/inbox.ts';
import type { Item } from './inbox/item.ts';
import { stagedResults, type StagedResult } from './rejudge.ts';

export interface StagedView {
  /** The results whose verdict changed come first. */
  staged: StagedResult[];
  running: boolean;
}

/** The notes on shared fixes ask for nothing and may outnumber the rest, so a screen fetches them only to show them. */
export const INBOX_PARTS = ['decisions', 'shared-fixes'] as const;
export type InboxPart = (typeof INBOX_PARTS)[number];

export interface InboxView extends StagedView {
  items: Item[];
  /** How many there are, whether or not `items` holds them. */
  sharedFixes: number;
  hiddenNames: string[];
  judged: boolean;
  provisional: boolean;
  caveats: Pick<Caveat, 'code' | 'track' | 'message'>[];
  teams: string[];
  cases: string[];
  tracks: string[];
}

/** Ask for `running` first: when it is false, `staged` then holds every rerun that was asked for. */
export async function viewStaged(
  competition: CompetitionView,
  teamView: TeamView,
  running: boolean,
): Promise<StagedView> {
  const staged = showTeams(await stagedResults(competition), teamView);
  return { staged: staged.sort((a, b) => Number(b.changed) - Number(a.changed)), running };
}

/** All that a reviewer sees of the triage at once. */
export async function viewInbox(
  competition: CompetitionView,
  teamView: TeamView,
  running = false,
  part?: InboxPart,
): Promise<InboxView> {
  const reruns = await viewStaged(competition, teamView, running);
  const snapshot = await competition.snapshot();
  const { provisional, tracks } = cachedRanking(snapshot);
  const caveats = [...new Set(tracks.flatMap((track) => track.caveats))];
  const all = await inboxOf(competition, running);
  const [shared, others] = partition(all, ({ state }) => state === 'info');
  const items = part === undefined ? all : part === 'decisions' ? others : shared;
  return {
    items: items.map((item) => showItem(item, teamView)),
    sharedFixes: shared.length,
    ...reruns,
    hiddenNames: teamView.hiddenNames,
    judged: snapshot.results.length > 0,
    provisional,
    caveats: caveats.map(({ code, track, message }) => ({ code, track, message: teamView.text(message) })),
    teams: snapshot.teams.map(({ id }) => teamView.team(id)).sort(compareNatural),
    cases: snapshot.cases.map(({ id }) => id),
    tracks: tracks.map(({ id }) => id),
  };
}
