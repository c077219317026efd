import { describeSize, matchId, MAX_PATCH_BYTES } from '../../../folder/index.ts';
import { InputError, nearest } from '../../../lib/index.ts';
import type { TreeFile } from '../../../model/index.ts';
import { folderName, type ImportPlan } from '../plan.ts';

/** One diff of one team, with its names as the source gives them. */
export interface Offer {
  team: string;
  case: string;
  file: TreeFile;
}

function notesOf(id: string, files: TreeFile[], caseIds: readonly string[]): string[] {
  const notes = files.every(({ bytes }) => bytes === 0) ? ['It is empty, which counts as no fix.'] : [];
  if (files.some(({ bytes }) => bytes > MAX_PATCH_BYTES)) {
    notes.push(`A diff has more than ${describeSize(MAX_PATCH_BYTES)}, which counts against the team.`);
  }
  if (caseIds.includes(id)) return notes;
  const near = nearest(id, caseIds);
  return [...notes, `There is no case "${id}" yet, so this is not judged.${near === null ? '' : ` Is it "${near}"?`}`];
}

/** Plans one folder for each team and case. */
export async function planOffers(plan: ImportPlan, offers: Offer[], caseIds: readonly string[]): Promise<void> {
  const groups = new Map<string, [Offer, ...Offer[]]>();
  for (const offer of offers) {
    const key = JSON.stringify([offer.team, matchId(offer.case, caseIds) ?? offer.case]);
    if (groups.get(key)?.push(offer) === undefined) groups.set(key, [offer]);
  }
  const owners = new Map<string, string>();
  for (const group of groups.values()) {
    const [first] = group;
    await plan.attempt(`${first.team}/${first.case}`, () => {
      const team = folderName(first.team);
      const owner = owners.get(team.toLowerCase()) ?? first.team;
      if (owner !== first.team)
        throw new InputError(`This team would share a folder with "${owner}".`, 'Rename one of them.');
      owners.set(team.toLowerCase(), owner);
      const tree = group.map(({ file }) => ({ ...file, path: folderName(file.path), executable: false, timeRank: 0 }));
      if (new Set(tree.map(({ path }) => path.toLowerCase())).size < tree.length) {
        throw new InputError('Two of its diffs have one name.', 'Rename one, or import one team at a time.');
      }
      const id = matchId(folderName(first.case), caseIds) ?? folderName(first.case);
      plan.add({ team, case: id, tree, notes: notesOf(id, tree, caseIds) });
    });
  }
}
