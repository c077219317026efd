import { checkSelection, isFrozen, type Competition } from '../../competition/index.ts';
import {
  findKeptAside,
  keepAside,
  listFoldersIn,
  nameKey,
  putBack,
  SUBMISSIONS_FOLDER,
  type KeptAside,
} from '../../folder/index.ts';
import { InputError } from '../../lib/index.ts';
import { withFreezeLock } from '../../store/index.ts';

/** A team's entry, and the versions that it has sent. */
function foldersOf(root: string, isOfTeam: (name: string) => boolean): string[] {
  const folders = ['entries', SUBMISSIONS_FOLDER].flatMap((part) => listFoldersIn(root, part));
  return folders.filter(({ name }) => isOfTeam(name)).map(({ path }) => path);
}

/** Takes a team out of the competition, with all its versions. Its results stay stored, and count again if it returns. */
export function removeEntry(competition: Competition, team: string): Promise<KeptAside> {
  const { folder: root, store } = competition;
  return withFreezeLock(store.folder, 'intake', {}, async () => {
    const roster = await competition.refresh();
    if (isFrozen(store)) throw new InputError('The entries are frozen.', 'Disqualify the team instead.');
    checkSelection(roster, { teams: [team] });
    const folders = foldersOf(root, (name) => name === team);
    return keepAside(root, { kind: 'entry', name: team }, folders);
  });
}

export function restoreEntry({ folder: root, store }: Competition, id: string): Promise<KeptAside> {
  return withFreezeLock(store.folder, 'intake', {}, () => {
    const kept = findKeptAside(root, 'entry', id);
    if (isFrozen(store)) throw new InputError('The entries are frozen.', 'None can be put back now.');
    // Old versions would silently take the place of a new entry, though they lie in another folder.
    if (foldersOf(root, (name) => nameKey(name) === nameKey(kept.name)).length > 0)
      throw new InputError(`There is another team "${kept.name}" by now.`, 'Remove that one first.');
    putBack(root, kept);
    return Promise.resolve(kept);
  });
}
