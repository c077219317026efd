import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findBrokenLink } from '../../src-main/model/journal/chain.ts';
import { standingEntries } from '../../src-main/model/journal/decisions.ts';
import { Connection } from '../../src-main/store/connection.ts';
import { migrate } from '../../src-main/store/migrate.ts';
import { openSqlite } from '../../src-main/store/sqlite.ts';
import { Store } from '../../src-main/store/store.ts';
import { scratchBlobs, scratchFolder } from '../support/files/scratch.ts';

test('a database is backed up before a migration, and a failed one changes nothing', () => {
  const path = join(scratchFolder(), 'db');
  const database = openSqlite(path);
  const first = 'CREATE TABLE a (x); INSERT INTO a VALUES (7)';
  migrate(database, [first]);
  expect(() => migrate(database, [first, 'DELETE FROM a; nonsense'])).toThrow('syntax error');
  migrate(database, [first, 'UPDATE a SET x = x + 1']);
  const backup = openSqlite(`${path}.format-1.backup`);
  expect([database, backup].map((each) => each.prepare('SELECT x FROM a').all())).toEqual([[{ x: 8 }], [{ x: 7 }]]);
  for (const each of [database, backup]) each.close();
});

test('a database from a newer version is refused untouched', () => {
  const path = join(scratchFolder(), 'db');
  openSqlite(path).exec('PRAGMA user_version = 999').close();
  const before = readFileSync(path);
  expect(() => new Connection(path)).toThrow('A newer Patchcourt');
  expect(readFileSync(path)).toEqual(before);
});

test('a damaged blob is noticed, and can be stored again', () => {
  const blobs = scratchBlobs();
  const hash = blobs.put('right');
  writeFileSync(blobs.path(hash), 'wrong');
  expect(() => blobs.read(hash)).toThrow(expect.objectContaining({ reason: 'damaged-blob' }));
  expect(readFileSync(`${blobs.path(hash)}.damaged`, 'utf8')).toBe('wrong');
  expect(blobs.read(blobs.put('right')).toString()).toBe('right');
  writeFileSync(blobs.path(hash), 'wrong');
  expect(blobs.read(blobs.put('right')).toString()).toBe('right');
});

test('the journal is a chain that only grows, and an undo can be undone', () => {
  const store = new Store(scratchFolder());
  onTestFinished(() => store.close());
  const decide = (decision) =>
    store.journal.append([{ who: 'organizer', when: '2027-01-01T00:00:00.000Z', why: 'because', decision }])[0];
  const standing = () => standingEntries(store.journal.all()).map(({ decision }) => decision.kind);
  decide({ kind: 'void-case', case: 'c' });
  const undo = decide({ kind: 'undo', entry: decide({ kind: 'disqualify', team: 't' }).id });
  expect(standing()).toEqual(['void-case']);
  decide({ kind: 'undo', entry: undo.id });
  expect(standing()).toEqual(['void-case', 'disqualify']);

  const journal = store.journal.all();
  expect(findBrokenLink(journal)).toBeNull();
  expect(findBrokenLink(journal.with(2, { ...journal[2], why: 'other' }))).toBe(2);
  expect(findBrokenLink(journal.toSpliced(1, 1))).toBe(1);
  expect(() => store.connection.run('DELETE FROM journal')).toThrow('append-only');
});
