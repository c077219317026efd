import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { isUnchanged, MOST_LOOKS, type Footprint } from '../../folder/index.ts';
import { hashBytes, hashValue, VERSION, workerPath, writeAtomically, type Hash } from '../../lib/index.ts';
import { digestOfStore, type Store } from '../../store/index.ts';
import type { Summary } from './summary.ts';

// They only fill the first screens, so no failure to write or read them matters. They lie outside the database, where
// writing would look like a change to every other reader.
const SUMMARY_FILE = 'summary.cache';
const LOOKS_FILE = 'looks.cache';
const HASH_LENGTH = 64;

// Two builds may have one version. The clerk's program names all its parts by their hashes.
const BUILD = existsSync(workerPath('summary')) ? hashBytes(readFileSync(workerPath('summary'))) : null;

/** All that a summary was made from. */
export interface Grounds {
  /** The digest of the reading's footprint. */
  folder: Hash;
  rest: Hash;
}

export interface KeptSummary {
  summary: Summary;
  /** Without them it cannot be confirmed, and can only be made again. */
  grounds?: Grounds | null;
}

function keep({ folder }: Store, name: string, make: () => Uint8Array | string): void {
  try {
    writeAtomically(join(folder, name), make());
  } catch {
    // See above.
  }
}

/** What a summary depends on besides the files. Looks have whole paths, so a copied folder's would confirm the original. */
export function digestOfRest({ folder, connection }: Store): Hash {
  return hashValue([BUILD, folder, process.getuid?.(), digestOfStore(connection)]);
}

export function keepLooks(store: Store, { looks }: Footprint): void {
  keep(store, LOOKS_FILE, () => looks.join('\0'));
}

/** Most damage still deserializes, as other figures, so a hash follows. Version 1.0.0 stops reading before it. */
export function keepSummary(store: Store, kept: KeptSummary): void {
  keep(store, SUMMARY_FILE, () => {
    const content = serialize({ version: VERSION, ...kept });
    return Buffer.concat([content, Buffer.from(hashBytes(content))]);
  });
}

/** What the console last showed, which may be out of date. */
export function keptSummary({ folder }: Store): KeptSummary | null {
  try {
    const bytes = readFileSync(join(folder, SUMMARY_FILE));
    const ending = bytes.subarray(-HASH_LENGTH).toString('latin1');
    const hasHash = /^[0-9a-f]+$/.test(ending);
    if (hasHash && ending !== hashBytes(bytes.subarray(0, -HASH_LENGTH))) return null;
    const { version, ...kept } = deserialize(bytes) as KeptSummary & { version: string };
    // Version 1.0.0 kept neither a hash nor grounds.
    return version === VERSION && (hasHash || !('grounds' in kept)) ? kept : null;
  } catch {
    return null;
  }
}

/** Whether a summary made now would be the same. Looks that are damaged, or of another reading, give another digest. */
export async function groundsHold(store: Store, grounds: Grounds, isWanted: () => boolean): Promise<boolean> {
  try {
    // With no limit, a large file of zeros makes an array that ends the process.
    const looks = (await readFile(join(store.folder, LOOKS_FILE), 'utf8')).split('\0', MOST_LOOKS);
    return grounds.rest === digestOfRest(store) && (await isUnchanged({ looks, digest: grounds.folder }, isWanted));
  } catch {
    return false;
  }
}
