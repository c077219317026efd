import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, InputError } from '../lib/index.ts';
import { openSqlite, type Database } from './sqlite.ts';

const RETRY_MS = 50;
const SHARED = 'BEGIN; SELECT count(*) FROM sqlite_schema';
const EXCLUSIVE = 'BEGIN EXCLUSIVE';

/**
 * The locks that order work against a freeze, in any process. They are SQLite's file locks, so they die with their
 * holder. A run holds neither, so entries are taken in and cases are checked while it judges.
 */
const LOCKS = {
  /** One change of the entries at a time, or the last step of a freeze. */
  intake: { file: 'intake.lock', sql: EXCLUSIVE, waitsFor: 'an entry to be taken in, or a freeze to end' },
  /** Any number of checks may run together. */
  checking: { file: 'checks.lock', sql: SHARED, waitsFor: 'a freeze or an amendment to end' },
  pinning: { file: 'checks.lock', sql: EXCLUSIVE, waitsFor: 'a check to end' },
};

export const FREEZE_LOCK_FILES = [...new Set(Object.values(LOCKS).map(({ file }) => file))];

export interface Waiting {
  signal?: AbortSignal;
  /** Called once if the lock is taken, with a sentence for the user. */
  onWait?: (message: string) => void;
}

function tryLock(database: Database, sql: string): boolean {
  try {
    database.exec(sql);
    return true;
  } catch (error) {
    if (codeOf(error) !== 'SQLITE_BUSY') throw error;
    if (database.inTransaction) database.exec('ROLLBACK');
    return false;
  }
}

/** Waits for the lock, and holds it while `work` runs. */
export async function withFreezeLock<Result>(
  stateFolder: string,
  name: keyof typeof LOCKS,
  { signal, onWait }: Waiting,
  work: () => Promise<Result>,
): Promise<Result> {
  const { file, sql, waitsFor } = LOCKS[name];
  const database = openSqlite(join(stateFolder, file), { timeout: 0 });
  try {
    for (let tries = 0; !tryLock(database, sql); tries += 1) {
      if (signal?.aborted) throw new InputError(`Stopped while waiting for ${waitsFor}.`, 'Nothing was changed.');
      if (tries === 0) onWait?.(`Waiting for ${waitsFor}.`);
      await sleep(RETRY_MS);
    }
    return await work();
  } finally {
    database.close();
  }
}
