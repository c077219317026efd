import { existsSync } from 'node:fs';
import { codeOf, InputError, messageOf } from '../../lib/index.ts';
import { MIGRATIONS } from '../migrate.ts';
import { openSqlite, type Database } from '../sqlite.ts';

// In one step, because SQLite starts over whenever a judge writes between two steps.
const ALL_PAGES = 0x7fffffff;

function isDamage(error: unknown): boolean {
  return /^SQLITE_(NOTADB|CORRUPT)/.test(codeOf(error) ?? '');
}

async function withDatabase(path: string, shownAs: string, use: (database: Database) => unknown): Promise<void> {
  const database = openSqlite(path, { fileMustExist: true, timeout: 30_000 });
  const damaged = (why: string): InputError =>
    new InputError(`The database is damaged (${why}).`, 'Restore an earlier backup.', { file: shownAs });
  try {
    const verdict = String(database.pragma('quick_check(1)', { simple: true }));
    if (verdict !== 'ok') throw damaged(verdict.replace(/\s+/g, ' '));
    await use(database);
  } catch (error) {
    throw isDamage(error) ? damaged(messageOf(error)) : error;
  } finally {
    database.close();
  }
}

/** A consistent copy of the database, even while a judge writes to it. The copy is not migrated. */
export function copyDatabase(path: string, copy: string): Promise<void> {
  return withDatabase(path, path, (database) => database.backup(copy, { progress: () => ALL_PAGES }));
}

export function checkDatabase(path: string, backup: string): Promise<void> {
  return withDatabase(path, backup, (database) => {
    const format = database.pragma('user_version', { simple: true }) as number;
    if (format <= MIGRATIONS.length) return;
    const cause = `A newer Patchcourt wrote its database (format ${format}; this one reads up to ${MIGRATIONS.length}).`;
    throw new InputError(cause, 'Upgrade Patchcourt. Nothing was changed.', { file: backup });
  });
}

/** A console that had the database open would go on writing decisions into the copy that was put aside. */
export function checkNobodyUses(path: string): void {
  if (!existsSync(path)) return;
  const database = openSqlite(path, { timeout: 0 });
  try {
    database.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT');
  } catch (error) {
    if (codeOf(error)?.startsWith('SQLITE_BUSY'))
      throw new InputError('Another Patchcourt has this competition open.', 'Close it, then restore again.');
    if (!isDamage(error)) throw error;
  } finally {
    database.close();
  }
}
