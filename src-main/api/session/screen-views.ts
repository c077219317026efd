import type { CompetitionView, TestRow } from '../../competition/index.ts';
import {
  appealsOf,
  CASE_SETS,
  type Appeal,
  type Attempt,
  type CaseSet,
  type Drift,
  type Snapshot,
  type Verdict,
} from '../../model/index.ts';
import { headToHead, verdictJudge } from '../../scoring/index.ts';
import { areEntriesFixed, areOutcomesReleased } from '../../workflows/appeals/index.ts';
import { describeScores, listScoredVersions, listVersions, type VersionRow } from '../../workflows/entries/index.ts';
import { earlyFreezeWarning, viewFreeze, type FreezeView } from '../../workflows/final/index.ts';
import { readBoard, type Board } from '../../workflows/rebuttal/index.ts';
import { findPatternMatches } from '../../workflows/rules/index.ts';
import {
  findItems,
  nameWeaknesses,
  readMerge,
  testsBehind,
  viewInbox,
  viewJournal,
  viewMerge,
  viewStaged,
  withTeamView,
  type InboxPart,
  type MergeView,
  type NamedWeakness,
  type StagedView,
} from '../../workflows/triage/index.ts';

interface Viewing {
  blind: boolean;
  running: boolean;
}

/** As JSON text, since copying thousands of items between threads would stall the window. */
export async function inboxJson(
  view: CompetitionView,
  { blind, running, part }: Viewing & { part?: InboxPart },
): Promise<string> {
  return JSON.stringify(await withTeamView(view, blind, (teamView) => viewInbox(view, teamView, running, part)));
}

export function staged(view: CompetitionView, { blind, running }: Viewing): Promise<StagedView> {
  return withTeamView(view, blind, (teamView) => viewStaged(view, teamView, running));
}

export function journal(view: CompetitionView, blind: boolean): Promise<ReturnType<typeof viewJournal>> {
  return withTeamView(view, blind, (teamView) => viewJournal(view.store.journal.all(), teamView));
}

export async function mergeView(
  view: CompetitionView,
  { file, blind }: { file: string; blind: boolean },
): Promise<MergeView> {
  const merge = await readMerge(view, file);
  return withTeamView(view, blind, (teamView) => viewMerge(merge, teamView));
}

export async function testsOfItem(view: CompetitionView, id: string): Promise<TestRow[]> {
  const [item] = await findItems(view, [id]);
  return item?.kind === 'weakness' ? testsBehind(view, item) : [];
}

export function patternMatches(
  view: CompetitionView,
  { track, ...search }: { track: string } & Parameters<typeof findPatternMatches>[2],
): ReturnType<typeof findPatternMatches> {
  return findPatternMatches(view, track, search);
}

/** A brief board lists a case's patches only if the case has tests. The other patches are nearly all of a full board. */
export async function board(view: CompetitionView, brief: boolean): Promise<Board> {
  const { tracks, cases } = await readBoard(view);
  return { tracks, cases: cases.map((each) => (brief && each.tests.length === 0 ? { ...each, patches: [] } : each)) };
}

export async function duel(
  view: CompetitionView,
  teams: Parameters<typeof headToHead>[1],
): Promise<ReturnType<typeof headToHead>> {
  return headToHead(await view.snapshot(), teams);
}

/** For attempts that need not count, such as those of a dry run. */
export async function verdictsOn(view: CompetitionView, attempts: (Attempt | null)[]): Promise<(Verdict | null)[]> {
  const judge = verdictJudge(await view.snapshot());
  return attempts.map((attempt) => attempt && judge(attempt));
}

export interface PhasesView {
  deadline: string | null;
  earlyFreeze: string | null;
  teams: string[];
  sets: { set: CaseSet; cases: number }[];
  frozen: FreezeView | null;
  weaknesses: NamedWeakness[];
  versions: VersionRow[];
}

export async function phases(view: CompetitionView, driftOfLastRun: readonly Drift[]): Promise<PhasesView> {
  const [roster, { cases }] = [await view.roster(), await view.snapshot()];
  return {
    deadline: roster.rules.cadence.deadline ?? null,
    earlyFreeze: earlyFreezeWarning(roster.rules),
    teams: roster.entries.map(({ team }) => team),
    sets: CASE_SETS.map((set) => ({ set, cases: cases.filter((each) => each.set === set).length })),
    frozen: await viewFreeze(view, driftOfLastRun),
    weaknesses: await nameWeaknesses(view),
    versions: await listVersions(view),
  };
}

type VersionScores = Pick<VersionRow, 'team' | 'received'> & { text: string };

const scoresOfSnapshot = new WeakMap<Snapshot, Promise<VersionScores[]>>();

export async function versionScores(view: CompetitionView): Promise<VersionScores[]> {
  const snapshot = await view.snapshot();
  const known =
    scoresOfSnapshot.get(snapshot) ??
    listScoredVersions(view).then((rows) =>
      rows.map(({ team, received, scores }) => ({ team, received, text: describeScores(scores) })),
    );
  scoresOfSnapshot.set(snapshot, known);
  return known;
}

export interface AppealsView {
  from: string | null;
  until: string | null;
  appeals: Pick<Appeal, 'id' | 'team' | 'case' | 'received' | 'state'>[];
  teams: { id: string; released: boolean }[];
  cases: string[];
  hasHiddenCases: boolean;
  /** Until then no outcome can be released. */
  areEntriesFixed: boolean;
}

export async function appeals(view: CompetitionView): Promise<AppealsView> {
  const snapshot = await view.snapshot();
  const { appeals_from: from = null, appeals_until: until = null } = snapshot.rules.cadence;
  return {
    from,
    until,
    appeals: appealsOf(snapshot.journal).map(({ id, team, case: caseId, received, state }) => {
      return { id, team, case: caseId, received, state };
    }),
    teams: snapshot.teams.map(({ id }) => ({ id, released: areOutcomesReleased(snapshot, id) })),
    cases: snapshot.cases.map(({ id }) => id),
    hasHiddenCases: snapshot.cases.some(({ set }) => set === 'hidden'),
    areEntriesFixed: areEntriesFixed(snapshot),
  };
}
