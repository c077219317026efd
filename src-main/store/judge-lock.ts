import { join } from 'node:path';
import { codeOf, InputError } from '../lib/index.ts';
import { openSqlite } from './sqlite.ts';

/** Lets one process judge. It is SQLite's file lock, so it dies with its holder. Returns the release. */
export function takeJudgeLock(stateFolder: string): () => void {
  const database = openSqlite(join(stateFolder, 'judge.lock'), { timeout: 0 });
  try {
    database.exec('BEGIN IMMEDIATE');
  } catch (error) {
    database.close();
    if (codeOf(error) !== 'SQLITE_BUSY') throw error;
    throw new InputError('Another Patchcourt is judging this competition.', 'Wait for it to finish, or stop it.');
  }
  return () => database.close();
}
