import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { VERSION } from '../../platform/version.ts';
import { writeAtomically } from '../../platform/write-atomically.ts';
import type { Store } from '../../store/store.ts';
import type { Summary } from './summary.ts';

// It only fills the first screen, so no failure to write or read it matters. It lies outside the database, where
// writing it would look like a change to every other reader.
const FILE = 'summary.cache';

export function keepSummary({ folder }: Store, summary: Summary): void {
  try {
    writeAtomically(join(folder, FILE), serialize({ version: VERSION, summary }));
  } catch {
    // See above.
  }
}

/** What the console last showed, which may be out of date. */
export function keptSummary({ folder }: Store): Summary | null {
  try {
    const { version, summary } = deserialize(readFileSync(join(folder, FILE))) as { version: string; summary: Summary };
    return version === VERSION ? summary : null;
  } catch {
    return null;
  }
}
