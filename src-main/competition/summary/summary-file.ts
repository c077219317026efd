import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { isUnchanged, MAX_ACCESSES, type AccessRecord } from '../../folder/index.ts';
import { hashBytes, hashValue, VERSION, workerPath, writeAtomically, type Hash } from '../../lib/index.ts';
import { digestOfStore, type Store } from '../../store/index.ts';
import type { Summary } from './summary.ts';

// These files only make the first screens appear sooner, so a failure to write or read them is ignored. They lie outside
// the database, where a write would look like a change to every other reader.
const SUMMARY_FILE = 'summary.cache';
const ACCESSES_FILE = 'looks.cache';
const HASH_LENGTH = 64;

// Two builds may share a version number. The worker's file imports its chunks by hashed names, so its hash identifies the build.
const BUILD = existsSync(workerPath('summary')) ? hashBytes(readFileSync(workerPath('summary'))) : null;

/** All that a summary was made from. */
export interface SummaryInputs {
  /** The digest of the reading's access record. */
  folder: Hash;
  /** See `digestOfRest`. */
  rest: Hash;
}

export interface SavedSummary {
  summary: Summary;
  /** The summary's inputs, under the key that the file stores. Without them the summary cannot be confirmed. */
  grounds?: SummaryInputs | null;
}

function writeCache({ folder }: Store, name: string, make: () => Uint8Array | string): void {
  try {
    writeAtomically(join(folder, name), make());
  } catch {
    // The next start is slower, and nothing else is lost.
  }
}

/**
 * What a summary depends on besides the competition's files. The folder's path counts because the accesses hold absolute
 * paths: in a copy of the folder they would check the original's files.
 */
export function digestOfRest({ folder, connection }: Store): Hash {
  return hashValue([BUILD, folder, process.getuid?.(), digestOfStore(connection)]);
}

export function saveAccesses(store: Store, { accesses }: AccessRecord): void {
  writeCache(store, ACCESSES_FILE, () => accesses.join('\0'));
}

/** A damaged file often deserializes into wrong figures, so a hash is appended. Version 1.0.0 ignores the extra bytes. */
export function saveSummary(store: Store, saved: SavedSummary): void {
  writeCache(store, SUMMARY_FILE, () => {
    const content = serialize({ version: VERSION, ...saved });
    return Buffer.concat([content, Buffer.from(hashBytes(content))]);
  });
}

/** What the console last showed, which may be out of date. */
export function loadSummary({ folder }: Store): SavedSummary | null {
  try {
    const bytes = readFileSync(join(folder, SUMMARY_FILE));
    const ending = bytes.subarray(-HASH_LENGTH).toString('latin1');
    const hasHash = /^[0-9a-f]+$/.test(ending);
    if (hasHash && ending !== hashBytes(bytes.subarray(0, -HASH_LENGTH))) return null;
    const { version, ...saved } = deserialize(bytes) as SavedSummary & { version: string };
    // Version 1.0.0 saved neither a hash nor the inputs.
    return version === VERSION && (hasHash || !('grounds' in saved)) ? saved : null;
  } catch {
    return null;
  }
}

/** Whether a summary made now would be the same. A damaged or outdated list of accesses fails the digest. */
export async function inputsAreUnchanged(
  store: Store,
  inputs: SummaryInputs,
  isWanted: () => boolean,
): Promise<boolean> {
  try {
    // With no limit, a large file of zeros makes an array that ends the process.
    const accesses = (await readFile(join(store.folder, ACCESSES_FILE), 'utf8')).split('\0', MAX_ACCESSES);
    return inputs.rest === digestOfRest(store) && (await isUnchanged({ accesses, digest: inputs.folder }, isWanted));
  } catch {
    return false;
  }
}
