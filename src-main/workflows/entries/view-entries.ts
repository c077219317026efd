import { statSync } from 'node:fs';
import { isFrozen, NO_TALLY, type CompetitionView, type SummaryCache, type Tally } from '../../competition/index.ts';
import { InputError } from '../../lib/index.ts';
import { loadTree, type Blobs, type EntryVersion, type Submission, type TreeEntry } from '../../model/index.ts';

export interface EntryRow extends Tally, Pick<EntryVersion, 'team' | 'tracks'> {
  name: string;
  kind: Submission['kind'];
  patches: number;
}

function countPatches(submission: Submission): number {
  return submission.kind === 'patches' ? submission.cases.reduce((sum, { patches }) => sum + patches.length, 0) : 0;
}

function listFiles(blobs: Blobs, submission: Submission): TreeEntry[] {
  if (submission.kind !== 'patches') return submission.kind === 'agent' ? [...loadTree(blobs, submission.files)] : [];
  return submission.cases.flatMap((offered) =>
    offered.patches.map(({ name, blob }): TreeEntry => {
      const bytes = statSync(blobs.path(blob)).size;
      return { kind: 'file', path: `${offered.case}/${name}`, executable: false, blob, bytes, timeRank: 0 };
    }),
  );
}

export async function listEntryRows(summaryCache: SummaryCache): Promise<EntryRow[]> {
  const tallies = (await summaryCache.exactSummary()).tallies.team;
  const { entries } = await summaryCache.competition.roster();
  return entries.map(({ team, tracks, settings, submission }) => ({
    team,
    tracks,
    name: settings.name ?? '',
    kind: submission.kind,
    patches: countPatches(submission),
    ...(tallies.get(team) ?? NO_TALLY),
  }));
}

export async function viewEntry(
  competitionView: CompetitionView,
  team: string,
): Promise<{ entry: EntryVersion; files: TreeEntry[]; frozen: boolean }> {
  const entry = (await competitionView.roster()).entries.find((each) => each.team === team);
  if (entry === undefined) throw new InputError(`There is no team "${team}".`, 'Choose one from the list.');
  return { entry, files: listFiles(competitionView.blobs, entry.submission), frozen: isFrozen(competitionView.store) };
}
