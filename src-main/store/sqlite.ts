import type BetterSqlite from 'better-sqlite3';
import { createRequire } from 'node:module';
import { InputError, messageOf } from '../lib/index.ts';

export type Database = BetterSqlite.Database;

/**
 * Version 13 has one binary for Node 22.14+ and Electron, but crashes an older Node. An older Node gets 12.9, the last
 * version with a ready-made binary for Node 20. Any later version would be compiled at every install.
 */
export function openSqlite(path: string, options: BetterSqlite.Options = {}): Database {
  const require = createRequire(import.meta.url);
  if (Number(process.versions.napi) >= 10) return new (require('better-sqlite3') as typeof BetterSqlite)(path, options);
  let Driver: typeof BetterSqlite;
  try {
    Driver = require('better-sqlite3-node20') as typeof BetterSqlite;
    // The native part is loaded by the first database.
    new Driver(':memory:').close();
  } catch (error) {
    throw new InputError(
      `SQLite for Node ${process.versions.node} is not installed (${messageOf(error).split('\n')[0]}).`,
      'Use Node 22.14 or later, or install Patchcourt again with a C++ compiler, make and Python at hand.',
    );
  }
  return new Driver(path, options);
}
