import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, move } from '../../lib/index.ts';
import { findChild, isPortableName, LONGEST_NAME } from './names.ts';

/** A new folder's name must work on every organizer's system, since competitions are shared through git. */
export function checkFolderName(name: string, what: string): void {
  if (isPortableName(name)) return;
  throw new InputError(
    `"${name}" cannot be the folder of a ${what} on every system.`,
    `Use up to ${LONGEST_NAME} letters, digits, hyphens and underscores.`,
    { field: what },
  );
}

/** `cases` or `entries`, however it is spelled on disk; made if need be. */
export function subfolderOf(folder: string, name: string): string {
  const path = findChild(folder, name)?.path ?? join(folder, name);
  mkdirSync(path, { recursive: true });
  return path;
}

/** Work is put together out of the judge's sight, and moved into place only when it is whole. */
export async function withDraft<Result>(root: string, work: (draft: string) => Promise<Result>): Promise<Result> {
  const drafts = join(root, '.patchcourt', 'drafts');
  mkdirSync(drafts, { recursive: true });
  const parent = mkdtempSync(join(drafts, 'draft-'));
  try {
    mkdirSync(join(parent, 'new'));
    return await work(join(parent, 'new'));
  } finally {
    rmSync(parent, { recursive: true, force: true });
  }
}

/** Where something that is replaced now is to be kept, from the competition's folder. */
export function replacedPathOf(name: string): string {
  return `.patchcourt/replaced/${name}-${new Date().toISOString().replace(/[:.]/g, '-')}`;
}

/** Returns where the old folder is kept, from the competition's folder. */
export function replaceKeepingOld(root: string, draft: string, target: string, name: string): string {
  const kept = replacedPathOf(name);
  mkdirSync(join(root, '.patchcourt', 'replaced'), { recursive: true });
  move(target, join(root, kept));
  try {
    move(draft, target);
  } catch (error) {
    move(join(root, kept), target);
    throw error;
  }
  return kept;
}
