import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError, moveAll } from '../../lib/index.ts';
import { takeJudgeLock } from '../judge-lock.ts';
import { STATE_FOLDER } from '../store.ts';
import { isCompetition } from './back-up.ts';
import { checkDatabase, checkNobodyUses } from './database-file.ts';
import { DATABASE, REPLACED, RESTORING, staysInPlace } from './layout.ts';
import { unpackBackup } from './unpack.ts';

export interface RestoreReport {
  createdAt: string;
  /** Where the folder's earlier content was moved, as a competition that can be opened. Null if it was empty. */
  keptIn: string | null;
}

/** The state's own folder stays, since it holds the lock. */
function contentOf(folder: string): string[] {
  const state = existsSync(join(folder, STATE_FOLDER)) ? readdirSync(join(folder, STATE_FOLDER)) : [];
  const files = readdirSync(folder).filter((name) => name !== STATE_FOLDER);
  return [...files, ...state.map((name) => `${STATE_FOLDER}/${name}`)].filter((path) => !staysInPlace(path));
}

function swapIn(staged: string, root: string, file: string): string | null {
  const incoming = contentOf(staged);
  const old = contentOf(root).filter((path) => join(root, path) !== file || incoming.includes(path));
  if (old.length > 0) mkdirSync(join(root, REPLACED), { recursive: true });
  const time = new Date().toISOString().slice(0, 19).replaceAll(':', '');
  const keptIn = old.length === 0 ? null : mkdtempSync(join(root, REPLACED, `${time}-`));
  moveAll([
    ...(keptIn === null ? [] : old.map((path) => [join(root, path), join(keptIn, path)] as const)),
    ...incoming.map((path) => [join(staged, path), join(root, path)] as const),
  ]);
  return keptIn;
}

async function restoreLocked(file: string, root: string): Promise<RestoreReport> {
  const release = takeJudgeLock(join(root, STATE_FOLDER));
  const staged = join(root, RESTORING);
  try {
    rmSync(staged, { recursive: true, force: true });
    mkdirSync(staged);
    const description = await unpackBackup(file, staged);
    if (existsSync(join(staged, DATABASE))) await checkDatabase(join(staged, DATABASE), file);
    checkNobodyUses(join(root, DATABASE));
    return { createdAt: description.created_at, keptIn: swapIn(staged, root, realpathSync(file)) };
  } finally {
    rmSync(staged, { recursive: true, force: true });
    release();
  }
}

/** Makes `folder` what the backup holds. Nothing in it moves until the whole backup is unpacked and checked. */
export async function restore(file: string, folder: string): Promise<RestoreReport> {
  if (statSync(file, { throwIfNoEntry: false })?.isFile() !== true)
    throw new InputError('There is no such file.', 'Name an archive that `backup` wrote.', { file });
  const isInUse = (name: string): boolean => !staysInPlace(name) && resolve(folder, name) !== resolve(file);
  if (existsSync(folder) && !isCompetition(folder) && readdirSync(folder).some(isInUse)) {
    throw new InputError('This folder holds files, and is not a competition.', 'Name a new or empty one.', {
      file: folder,
    });
  }
  const created = mkdirSync(join(folder, STATE_FOLDER), { recursive: true });
  try {
    return await restoreLocked(file, realpathSync(folder));
  } catch (error) {
    // Unless a failed move left something of the user's in it.
    if (created !== undefined && !existsSync(join(folder, REPLACED))) rmSync(created, { recursive: true, force: true });
    throw error;
  }
}
