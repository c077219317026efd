import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { buildId, hashBytes, hashValue, VERSION, writeAtomically, type Hash } from '../../lib/index.ts';
import { digestOfStore, type Store } from '../../store/index.ts';
import type { Summary } from './summary.ts';

// This file only makes the first screens appear sooner, so a failure to write or read it is ignored. It lies outside
// the database, where a write would look like a change to every other reader.
const SUMMARY_FILE = 'summary.cache';
const HASH_LENGTH = 64;

export interface SavedSummary {
  summary: Summary;
  /** See `hashInputs`. Without it the summary cannot be confirmed. */
  inputs?: Hash | null;
}

/** Of all that a summary is made from. `content` is the hash of what the reading of the folder gave. */
export function hashInputs({ connection }: Store, content: Hash): Hash {
  return hashValue([buildId(), content, digestOfStore(connection)]);
}

/** A damaged file often deserializes into wrong figures, so a hash is appended. */
export function saveSummary({ folder }: Store, saved: SavedSummary): void {
  try {
    const content = serialize({ version: VERSION, ...saved });
    writeAtomically(join(folder, SUMMARY_FILE), Buffer.concat([content, Buffer.from(hashBytes(content))]));
  } catch {
    // The next start is slower, and nothing else is lost.
  }
}

/** What the console last showed, which may be out of date. */
export function loadSummary({ folder }: Store): SavedSummary | null {
  try {
    const bytes = readFileSync(join(folder, SUMMARY_FILE));
    const content = bytes.subarray(0, -HASH_LENGTH);
    if (bytes.subarray(-HASH_LENGTH).toString('latin1') !== hashBytes(content)) return null;
    const { version, ...saved } = deserialize(content) as SavedSummary & { version: string };
    return version === VERSION ? saved : null;
  } catch {
    return null;
  }
}
