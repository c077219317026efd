import { existsSync } from 'node:fs';
import { isFrozen, type Competition } from '../../competition/index.ts';
import { findKeptAside, keepAside, listKeptAside, putBack, type KeptAside } from '../../folder/index.ts';
import { compareText, InputError } from '../../lib/index.ts';
import { caseFolderOf } from './case-file.ts';
import { waitingFolderOf } from './tests/waiting-inputs.ts';

/** Its results stay in the store, and count again if the case is put back. */
export async function removeCase(competition: Competition, id: string): Promise<KeptAside> {
  if (isFrozen(competition.store))
    throw new InputError('The cases are frozen.', 'To take one out of the ranking, void it in Triage.');
  const paths = [caseFolderOf(competition, id), waitingFolderOf(competition.folder, id)];
  const kept = keepAside(
    competition.folder,
    { kind: 'case', name: id },
    paths.filter((path, at) => at === 0 || existsSync(path)),
  );
  await competition.refresh();
  return kept;
}

/** The cases and tests that can be put back, newest first. */
export function listRemoved({ folder }: Competition): KeptAside[] {
  return [...listKeptAside(folder, 'case'), ...listKeptAside(folder, 'test')].sort((a, b) => compareText(b.id, a.id));
}

/** Puts a case or a test back with the bytes that it had, so that a seal over them matches again. */
export async function restoreRemoved(competition: Competition, kind: 'case' | 'test', id: string): Promise<void> {
  const kept = findKeptAside(competition.folder, kind, id);
  if (kind === 'case' && isFrozen(competition.store))
    throw new InputError('The cases are frozen.', 'No case can be put back now.');
  // A test's files alone would make a broken case in the place of the removed one.
  if (kind === 'test') caseFolderOf(competition, kept.name.split('/')[0] ?? '');
  putBack(competition.folder, kept);
  await competition.refresh();
}
