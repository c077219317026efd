import type { FileChange, Source } from '../../../model/index.ts';
import { readFiles } from '../parse/parse.ts';
import { Reading } from '../parse/reading.ts';
import type { PatchOptions, Refused } from '../types.ts';
import { Commit } from './commit.ts';
import { checkResult } from './containment.ts';
import { DraftTree } from './draft.ts';
import { Locator } from './locate.ts';

export type Application = { status: 'applied'; changes: FileChange[]; notes: string[] } | { status: 'empty' } | Refused;

/** All of the patch or none of it. Nothing is written: the result describes the changes. */
export function applyPatch(bytes: Buffer, source: Source, options: PatchOptions): Application {
  const reading = new Reading(options);
  return reading.attempt((): Application => {
    const files = readFiles(bytes, reading);
    if (files === null) return { status: 'empty' };
    const draft = new DraftTree(source);
    const locator = new Locator(files, draft);
    for (const commit of new Set(files.map((file) => file.commit))) {
      new Commit(draft, locator, reading).apply(files.filter((file) => file.commit === commit));
    }
    const changes = draft.changes();
    checkResult(changes, draft, reading);
    if (changes.length === 0) reading.note('The patch changes nothing.');
    return { status: 'applied', changes, notes: reading.notes };
  });
}
