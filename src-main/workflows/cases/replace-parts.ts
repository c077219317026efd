import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Competition } from '../../competition/index.ts';
import { findChild, isFolder, readTree, replaceKeepingOld, withDraft, type Child } from '../../folder/index.ts';
import { applyPatch } from '../../formats/patch/index.ts';
import { InputError, move } from '../../lib/index.ts';
import { openSource } from '../../model/index.ts';
import { afterChange, caseFolderOf, type CaseChange } from './case-file.ts';
import { copySource, readFix } from './read-fix.ts';

export interface Replacement extends CaseChange {
  notes: string[];
}

function findReference(folder: string): Child | null {
  return findChild(folder, 'reference.diff', 'reference.patch');
}

/** Returns the note that says where the old one is kept. */
function putInPlace(competition: Competition, id: string, draft: string, old: Child | null, path: string): string[] {
  if (old !== null)
    return [`The old one is kept as ${replaceKeepingOld(competition.folder, draft, old.path, `${id}-${old.name}`)}.`];
  move(draft, path);
  return [];
}

/** `fix` is a diff, a repaired copy of the source or one repaired file. The tests keep their expected outputs. */
export async function replaceReference(competition: Competition, id: string, fix: string): Promise<Replacement> {
  const folder = caseFolderOf(competition, id);
  const source = findChild(folder, 'source');
  if (source === null || !isFolder(source.path))
    throw new InputError('The case has no source to repair.', 'Give it a source first.');
  const tree = openSource(competition.blobs, await readTree(source.path, competition.blobs));
  const version = (await competition.reading()).current.cases.find((each) => each.id === id);
  const { diff, notes } = await readFix(competition, fix, tree, version?.settings.artifacts ?? []);
  const kept = await withDraft(competition.folder, (draft) => {
    const file = join(draft, 'reference.diff');
    writeFileSync(file, diff);
    return Promise.resolve(putInPlace(competition, id, file, findReference(folder), join(folder, 'reference.diff')));
  });
  return { ...(await afterChange(competition, folder)), notes: [...notes, ...kept] };
}

/** A reference that no longer applies is no reason to refuse, or the two could never both be replaced. */
export async function replaceSource(competition: Competition, id: string, source: string): Promise<Replacement> {
  const folder = caseFolderOf(competition, id);
  const reference = findReference(folder);
  const notes = await withDraft(competition.folder, async (draft) => {
    const copied = await copySource(competition, source, draft);
    const applies =
      reference === null || applyPatch(readFileSync(reference.path), copied, { strict: false }).status === 'applied';
    const kept = putInPlace(competition, id, draft, findChild(folder, 'source'), join(folder, 'source'));
    return applies ? kept : ['The reference does not apply to the new source. Replace it too.', ...kept];
  });
  return { ...(await afterChange(competition, folder)), notes };
}
