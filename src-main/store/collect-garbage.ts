import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Hash } from '../lib/index.ts';
import type { Store } from './store.ts';

const HASHES = /[0-9a-f]{64}/g;
const LARGEST_JSON_BYTES = 256 << 20;
// A dry run in another process may be about to refer to what it has just stored.
const IN_USE_MS = 3_600_000;

export interface Collected {
  removedFiles: number;
  removedBytes: number;
  keptBytes: number;
}

function isJson(path: string, bytes: number): boolean {
  const [file, first] = [openSync(path, 'r'), Buffer.alloc(1)];
  readSync(file, first);
  closeSync(file);
  return bytes <= LARGEST_JSON_BYTES && '[{'.includes(first.toString('latin1'));
}

/** Every row but the cache's and the old attempts that neither count nor repeat one that does. */
function* rootsOf(store: Store, oldest: string): Iterable<string> {
  const { connection } = store;
  const tables = connection.all<{ name: string }>(
    "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('attempts', 'cache')",
  );
  const attempts = connection.database.prepare(
    'SELECT * FROM attempts WHERE finished_at >= ? OR id IN (SELECT attempt FROM selections)',
  );
  for (const row of attempts.iterate(oldest)) yield JSON.stringify(row);
  // A changed verdict may rest on such an attempt, and a staged rerun may yet be applied.
  for (const attempt of store.attempts.reruns()) yield JSON.stringify(attempt);
  for (const { name } of tables)
    for (const row of connection.database.prepare(`SELECT * FROM "${name}"`).iterate()) yield JSON.stringify(row);
}

/** Anything that looks like a hash is taken for a reference, so a new kind of fact is safe without being listed here. */
function markReachable(store: Store, roots: Iterable<string>): Set<Hash> {
  const marked = new Set<Hash>();
  const mark = (text: string): void => text.match(HASHES)?.forEach((hash) => marked.add(hash));
  for (const root of roots) mark(root);
  for (const hash of marked) {
    const path = store.blobs.path(hash);
    const bytes = statSync(path, { throwIfNoEntry: false })?.size;
    if (bytes !== undefined && isJson(path, bytes)) mark(readFileSync(path, 'latin1'));
  }
  return marked;
}

/** Removes the files that only attempts older than `keepDays`, which do not count, refer to. Their verdicts stay. */
export function collectGarbage(
  store: Store,
  inUse: unknown,
  { keepDays, dryRun }: { keepDays: number; dryRun: boolean },
): Collected {
  const oldest = new Date(Date.now() - keepDays * 86_400_000);
  const reachable = markReachable(
    store,
    (function* () {
      yield JSON.stringify(inUse);
      yield* rootsOf(store, oldest.toISOString());
    })(),
  );
  const { folder } = store.blobs;
  const files = existsSync(folder)
    ? readdirSync(folder, { recursive: true, withFileTypes: true }).filter((each) => each.isFile())
    : [];
  const doomed = new Map<string, string>();
  const collected = { removedFiles: 0, removedBytes: 0, keptBytes: 0 };
  for (const { name, parentPath } of files) {
    const { size, mtimeMs } = statSync(join(parentPath, name));
    const isKept = reachable.has(name) || mtimeMs > Math.min(oldest.getTime(), Date.now() - IN_USE_MS);
    collected[isKept ? 'keptBytes' : 'removedBytes'] += size;
    if (!isKept) doomed.set(name, join(parentPath, name));
  }
  if (!dryRun) {
    // First, so that a crash leaves no cached verdict without its evidence.
    store.connection.change(() => {
      for (const { key, facts } of store.connection.all<{ key: string; facts: string }>(
        'SELECT key, facts FROM cache',
      )) {
        const isOrphan = [...markReachable(store, [facts])].some((hash) => doomed.has(hash));
        if (isOrphan) store.connection.run('DELETE FROM cache WHERE key = ?', key);
      }
    });
    for (const path of doomed.values()) rmSync(path, { force: true });
  }
  return { ...collected, removedFiles: doomed.size };
}
