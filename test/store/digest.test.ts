import { expect, onTestFinished, test } from 'vitest';
import { digestOfStore } from '../../src-main/store/digest.ts';
import { Store } from '../../src-main/store/store.ts';
import { scratchFolder } from '../support/files/scratch.ts';

test('the digest follows every row of a table of any kind and length, and not the bookkeeping', () => {
  const store = new Store(scratchFolder());
  onTestFinished(() => store.close());
  const after = (sql: string) => {
    store.connection.database.exec(sql);
    return digestOfStore(store.connection);
  };
  const digests = [
    'CREATE TABLE later (id INTEGER PRIMARY KEY, a ANY, b ANY) STRICT',
    `WITH RECURSIVE n (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < 1000)
     INSERT INTO later SELECT id, hex(zeroblob(100)), NULL FROM n`,
    "UPDATE later SET a = 'x,', b = 'y' WHERE id = 1",
    "UPDATE later SET a = 'x', b = ',y' WHERE id = 1",
    "UPDATE later SET b = x'00' WHERE id = 500",
    "UPDATE later SET b = 'NULL' WHERE id = 1000",
    "INSERT INTO pins VALUES ('a hash', '{}')",
  ].map(after);
  expect(new Set(digests).size).toBe(digests.length);
  expect(after("INSERT INTO cache VALUES ('key', '{}')")).toBe(digests.at(-1));
});
