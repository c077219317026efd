import { rmSync } from 'node:fs';
import { compareText, InputError } from '../lib/index.ts';
import type { Database } from './sqlite.ts';

const files = import.meta.glob<string>('./migrations/*.sql', { query: '?raw', import: 'default', eager: true });

/** A database's version is the number of migrations that it has had. A released migration is never edited. */
export const MIGRATIONS: readonly string[] = Object.entries(files)
  .sort(([a], [b]) => compareText(a, b))
  .map(([, sql]) => sql);

function versionOf(database: Database): number {
  return database.pragma('user_version', { simple: true }) as number;
}

/** Backs the database up before changing it, and refuses one from a newer version untouched. */
export function migrate(database: Database, migrations: readonly string[] = MIGRATIONS): void {
  const version = versionOf(database);
  if (version > migrations.length) {
    throw new InputError(
      `A newer Patchcourt wrote this database (format ${version}; this one reads up to ${migrations.length}).`,
      'Upgrade Patchcourt. Nothing was changed.',
      { file: database.name },
    );
  }
  if (version === migrations.length) return;
  if (version > 0) {
    const backup = `${database.name}.format-${version}.backup`;
    rmSync(backup, { force: true });
    database.prepare('VACUUM INTO ?').run(backup);
  }
  database
    .transaction(() => {
      // Another process may have migrated it meanwhile.
      for (const sql of migrations.slice(versionOf(database))) database.exec(sql);
      database.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}
