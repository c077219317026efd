import type { FileChange, Source } from '../../../model/index.ts';
import { PatchLedger } from '../parse/ledger.ts';
import { readFiles } from '../parse/parse.ts';
import type { PatchOptions, Refused } from '../types.ts';
import { Commit } from './commit.ts';
import { checkResult } from './containment.ts';
import { Locator } from './locate.ts';
import { DraftTree } from './patched-tree.ts';

export type Application = { status: 'applied'; changes: FileChange[]; notes: string[] } | { status: 'empty' } | Refused;

/** All of the patch or none of it. Nothing is written: the result describes the changes. */
export function applyPatch(bytes: Buffer, source: Source, options: PatchOptions): Application {
  const ledger = new PatchLedger(options);
  return ledger.attempt((): Application => {
    const files = readFiles(bytes, ledger);
    if (files === null) return { status: 'empty' };
    const draft = new DraftTree(source);
    const locator = new Locator(files, draft);
    for (const commit of new Set(files.map((file) => file.commit))) {
      new Commit(draft, locator, ledger).apply(files.filter((file) => file.commit === commit));
    }
    const changes = draft.changes();
    checkResult(changes, draft, ledger);
    if (changes.length === 0) ledger.note('The patch changes nothing.');
    return { status: 'applied', changes, notes: ledger.notes };
  });
}
