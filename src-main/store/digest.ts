import { createHash } from 'node:crypto';
import type { Hash } from '../lib/index.ts';
import type { Connection } from './connection.ts';

const BATCH_LENGTH = 1 << 16;

/** Each row as one text. */
function selectAll(connection: Connection, table: string): string {
  const columns = connection.all<{ name: string }>('SELECT name FROM pragma_table_info(?)', table);
  return `SELECT ${columns.map(({ name }) => `quote("${name}")`).join(" || ',' || ")} FROM "${table}"`;
}

/**
 * Of all that a snapshot can be made from, in any process. Every table is in it but the cache, so a new one
 * is safe without being listed. Attempts never change or go, so the last, with its number and its moment, stands for all.
 * Each of the pins holds a whole roster, for which its hash stands.
 */
export function digestOfStore(connection: Connection): Hash {
  const { database } = connection;
  return database.transaction(() => {
    const tables = connection.all<{ name: string }>(
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('attempts', 'pins', 'cache')",
    );
    const queries = [
      `${selectAll(connection, 'attempts')} ORDER BY id DESC LIMIT 1`,
      'SELECT hash FROM pins',
      ...tables.map(({ name }) => selectAll(connection, name)),
    ];
    const digest = createHash('sha256');
    for (const sql of queries) {
      // In batches, since a table can be longer than any string, and a call for each row is slow.
      let batch = `${sql}\0`;
      for (const row of database.prepare<[], string>(sql).pluck().iterate()) {
        batch += `${row}\0`;
        if (batch.length < BATCH_LENGTH) continue;
        digest.update(batch);
        batch = '';
      }
      digest.update(batch);
    }
    return digest.digest('hex');
  })();
}
