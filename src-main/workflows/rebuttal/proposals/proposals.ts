import { existsSync } from 'node:fs';
import type { CompetitionView } from '../../../competition/index.ts';
import { findChild, listChildren, problemOf, relativeProblem, type Child } from '../../../folder/index.ts';
import { describeProblem, InputError, suggest, type Problem } from '../../../lib/index.ts';
import { hasRebuttal, type CaseVersion, type Roster, type Track } from '../../../model/index.ts';
import { readDrafts, type DraftTest } from './drafts.ts';

export const REBUTTALS_FOLDER = 'rebuttals';
/** The folder in rebuttals/ that `suggest` writes to. */
export const SUGGESTER = '_suggested';

export interface Proposal extends Omit<DraftTest, 'problem'> {
  /** TEAM/CASE/NAME. */
  id: string;
  team: string;
  case: string;
  /** Why it is malformed. */
  problem: string | null;
}

/** A case that can take adversarial tests; any other is an `InputError`. */
export function rebuttableCase(roster: Roster, id: string): { version: CaseVersion; track: Track } {
  const version = roster.cases.find((each) => each.id === id);
  const track = roster.rules.tracks.find((each) => each.id === version?.settings.track);
  if (roster.brokenCases.some((each) => each.id === id))
    throw new InputError(`The case ${id} cannot be read.`, 'Mend it first.');
  if (version === undefined || track === undefined) {
    throw new InputError(
      `There is no case "${id}".`,
      suggest(
        id,
        roster.cases.map((each) => each.id),
      ),
    );
  }
  if (!hasRebuttal(track)) {
    throw new InputError(
      `The track ${track.id} has no rebuttal.`,
      'Only a patch-quality track without `rebuttal: none` has one.',
    );
  }
  if (version.reference === null)
    throw new InputError(`The case ${id} has no reference to try a test on.`, 'Add its reference.diff.');
  return { version, track };
}

export function rebuttableCases({ cases, rules }: Roster): { version: CaseVersion; track: Track }[] {
  return cases.flatMap((version) => {
    const track = rules.tracks.find(({ id }) => id === version.settings.track);
    return track !== undefined && hasRebuttal(track) && version.reference !== null ? { version, track } : [];
  });
}

function malformed(name: string, problem: Problem): DraftTest {
  return { name, hash: null, reason: null, problem };
}

function withinCap(drafts: DraftTest[], cap: number | undefined): DraftTest[] {
  const over = new Set(drafts.filter(({ problem }) => problem === null).slice(cap ?? Infinity));
  const cause = `The track takes only ${cap} from each team for a case, in name order, and this test comes later.`;
  const problem = { file: null, line: null, cause, cure: 'Take another one out.' };
  return drafts.map((draft) => (over.has(draft) ? { ...draft, problem } : draft));
}

async function readCaseFolder(
  competition: CompetitionView,
  roster: Roster,
  team: string,
  { name, path }: Child,
): Promise<DraftTest[]> {
  const settings = roster.cases.find(({ id }) => id === name)?.settings ?? { compare: 'lines' };
  let drafts: DraftTest[] = [];
  try {
    drafts = await readDrafts(path, competition.blobs, settings);
    const { track } = rebuttableCase(roster, name);
    return withinCap(drafts, team === SUGGESTER ? undefined : track.rebuttal_tests_per_case);
  } catch (error) {
    const problem = problemOf(error, competition.folder);
    return drafts.length === 0 ? [malformed('*', problem)] : drafts.map((draft) => ({ ...draft, problem }));
  }
}

async function readFolder(competition: CompetitionView, roster: Roster): Promise<Proposal[]> {
  const proposals: Proposal[] = [];
  const add = (team: string, caseId: string, { problem, ...draft }: DraftTest): void => {
    const id = [team, caseId, draft.name].filter(Boolean).join('/');
    proposals.push({
      ...draft,
      id,
      team,
      case: caseId,
      problem: problem && describeProblem(relativeProblem(problem, competition.folder)),
    });
  };
  /** Anything else in the folder is listed as malformed, so that no submission goes unseen. */
  const foldersIn = (path: string, team: string): Child[] => {
    try {
      return listChildren(path).filter((child) => {
        if (child.kind === 'folder' || /^readme(\.|$)/i.test(child.name)) return child.kind === 'folder';
        const cause = child.kind === 'link' ? 'A symbolic link is not followed.' : 'This is in no case’s folder.';
        add(
          team,
          '',
          malformed(child.name, { file: child.path, line: null, cause, cure: 'Put tests in rebuttals/TEAM/CASE/.' }),
        );
        return false;
      });
    } catch (error) {
      add(team, '', malformed('*', problemOf(error, competition.folder)));
      return [];
    }
  };
  const root = findChild(competition.folder, REBUTTALS_FOLDER);
  for (const team of root !== null && existsSync(root.path) ? foldersIn(root.path, '') : []) {
    for (const folder of foldersIn(team.path, team.name)) {
      for (const draft of await readCaseFolder(competition, roster, team.name, folder))
        add(team.name, folder.name, draft);
    }
  }
  // A team's test goes before a suggestion that repeats it.
  return proposals.sort((a, b) => Number(a.team === SUGGESTER) - Number(b.team === SUGGESTER));
}

const byReading = new WeakMap<object, Promise<Proposal[]>>();

/** What rebuttals/ held when the competition's folder was last read. */
export async function readProposals(competition: CompetitionView): Promise<Proposal[]> {
  const reading = await competition.reading();
  const proposals = byReading.get(reading) ?? readFolder(competition, reading.roster);
  byReading.set(reading, proposals);
  return proposals;
}
