import type BetterSqlite from 'better-sqlite3';
import { codeOf, InputError, messageOf } from '../lib/index.ts';
import { migrate } from './migrate.ts';
import { openSqlite, type Database } from './sqlite.ts';

/** The open database, which knows when what it holds has changed. */
export class Connection {
  readonly database: Database;
  private readonly statements = new Map<string, BetterSqlite.Statement>();
  private writes = 0;

  constructor(path: string) {
    this.database = openSqlite(path, { timeout: 30_000 });
    try {
      migrate(this.database);
      this.database.pragma('journal_mode = WAL');
      this.database.pragma('synchronous = NORMAL');
      this.database.pragma('foreign_keys = ON');
    } catch (error) {
      this.database.close();
      if (!/^SQLITE_(NOTADB|CORRUPT)/.test(codeOf(error) ?? '')) throw error;
      throw new InputError(`The database is damaged (${messageOf(error)}).`, 'Restore it from a backup.', {
        file: path,
      });
    }
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.prepare(sql).all(...values) as Row[];
  }

  get<Row>(sql: string, ...values: unknown[]): Row | null {
    return (this.prepare(sql).get(...values) as Row | undefined) ?? null;
  }

  /** Use this directly only for bookkeeping that no screen shows. Any other write goes inside `change`. */
  run(sql: string, ...values: unknown[]): BetterSqlite.RunResult {
    return this.prepare(sql).run(...values);
  }

  /** One transaction, after which `revision` differs. */
  change<Result>(write: () => Result): Result {
    try {
      return this.database.transaction(write).immediate();
    } finally {
      this.writes += 1;
    }
  }

  /** Makes changes, reads what follows from them and takes them back. `revision` stays as it was. */
  rehearse<Result>(work: () => Result): Result {
    const { writes } = this;
    this.database.exec('BEGIN IMMEDIATE');
    try {
      return work();
    } finally {
      if (this.database.inTransaction) this.database.exec('ROLLBACK');
      this.writes = writes;
    }
  }

  /** Differs after any change, also by another process. */
  revision(): string {
    return `${this.writes}.${this.get<{ data_version: number }>('PRAGMA data_version')?.data_version}`;
  }

  private prepare(sql: string): BetterSqlite.Statement {
    const statement = this.statements.get(sql) ?? this.database.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }
}
