import { hashBytes, type Hash } from '../model/hash.ts';
import type { Connection } from './connection.ts';

/**
 * Of all that a snapshot can be made from, in any process. Every table is in it but the two of bookkeeping, so a new one
 * is safe without being listed. Attempts never change or go, so the last, with its number and its moment, stands for all.
 */
export function digestOfStore(connection: Connection): Hash {
  const { database } = connection;
  return database.transaction(() => {
    const tables = connection.all<{ name: string }>(
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('attempts', 'cache', 'file_stamps')",
    );
    const queries = [
      'SELECT * FROM attempts ORDER BY id DESC LIMIT 1',
      ...tables.map(({ name }) => `SELECT * FROM "${name}"`),
    ];
    return hashBytes(queries.map((sql) => hashBytes(sql + JSON.stringify(database.prepare(sql).raw().all()))).join());
  })();
}
