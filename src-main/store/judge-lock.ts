import { join } from 'node:path';
import { codeOf, InputError } from '../lib/index.ts';
import { openSqlite } from './sqlite.ts';

// These are SQLite's file locks, so each dies with its holder.

export const JUDGE_LOCK_FILES = { judge: 'judge.lock', watch: 'watch.lock' };

// `isWatched` holds the lock for a moment, which must not turn a watcher away.
const WATCH_PATIENCE_MS = 500;

/** Returns the release, or null if the lock is taken. */
function tryLock(path: string, timeout: number): (() => void) | null {
  const database = openSqlite(path, { timeout });
  try {
    database.exec('BEGIN IMMEDIATE');
  } catch (error) {
    database.close();
    if (codeOf(error) !== 'SQLITE_BUSY') throw error;
    return null;
  }
  return () => database.close();
}

/** Lets one process judge. Returns the release. */
export function takeJudgeLock(stateFolder: string): () => void {
  const release = tryLock(join(stateFolder, JUDGE_LOCK_FILES.judge), 0);
  if (release !== null) return release;
  throw new InputError('Another Patchcourt is judging this competition.', 'Wait for it to finish, or stop it.');
}

/** Lets one process read the inbox. Returns the release. */
export function takeWatchLock(stateFolder: string): () => void {
  const release = tryLock(join(stateFolder, JUDGE_LOCK_FILES.watch), WATCH_PATIENCE_MS);
  if (release !== null) return release;
  throw new InputError("Another Patchcourt is watching this competition's inbox.", 'Leave it to that one, or stop it.');
}

export function isWatched(stateFolder: string): boolean {
  const release = tryLock(join(stateFolder, JUDGE_LOCK_FILES.watch), 0);
  release?.();
  return release === null;
}
