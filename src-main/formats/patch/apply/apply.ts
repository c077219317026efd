import type { FileChange, Source } from '../../../model/index.ts';
import { doesNotApply, PatchLedger } from '../parse/ledger.ts';
import { readFiles } from '../parse/parse.ts';
import type { PatchOptions, Refused } from '../types.ts';
import { Commit } from './commit.ts';
import { checkResult } from './containment.ts';
import { AS_WRITTEN, INPUT, insideInput, readingsOf, underInput, type PathReading } from './input-folder.ts';
import { Locator } from './locate.ts';
import { DraftTree } from './patched-tree.ts';

export type Application = { status: 'applied'; changes: FileChange[]; notes: string[] } | { status: 'empty' } | Refused;

/** Applies the patch under the reading that `choose` picks from the possible ones. */
function applyReading(
  bytes: Buffer,
  source: Source,
  options: PatchOptions,
  choose: (readings: PathReading[]) => PathReading | undefined,
): Application {
  const ledger = new PatchLedger(options);
  return ledger.attempt((): Application => {
    const files = readFiles(bytes, ledger);
    if (files === null) return { status: 'empty' };
    const whole = new DraftTree(source);
    const { isInside, extraFolder } = choose(options.exactPaths ? [] : readingsOf(files, whole)) ?? AS_WRITTEN;
    if (isInside) ledger.mend(`Paths lack the folder ${INPUT}`, 'it was put before them', 'does-not-apply');
    const draft = isInside ? new DraftTree(insideInput(source)) : whole;
    const locator = new Locator(files, draft, ledger, extraFolder);
    for (const commit of new Set(files.map((file) => file.commit))) {
      new Commit(draft, locator, ledger).apply(files.filter((file) => file.commit === commit));
    }
    const changes = draft.changes();
    checkResult(changes, draft, ledger);
    if (changes.length === 0) ledger.note('The patch changes nothing.');
    return { status: 'applied', changes: isInside ? changes.map(underInput) : changes, notes: ledger.notes };
  });
}

/** Where the paths can be read in two ways, the patch must apply in exactly one. */
function applyOnlyReading(bytes: Buffer, source: Source, options: PatchOptions): Application {
  const others: PathReading[] = [];
  const first = applyReading(bytes, source, options, ([reading, ...rest]) => {
    others.push(...rest);
    return reading;
  });
  if (others.length === 0) return first;
  const second = applyReading(bytes, source, options, () => others[0]);
  if (second.status !== 'applied') return first;
  if (first.status !== 'applied') return second;
  const both = `${first.changes[0]?.path ?? INPUT} and to ${second.changes[0]?.path ?? INPUT + INPUT}`;
  const { reason, message } = doesNotApply(`The patch is ambiguous: it applies both to ${both}.`);
  return { status: 'refused', failure: { reason, message }, notes: first.notes };
}

/** All of the patch or none of it. Nothing is written: the result describes the changes. */
export function applyPatch(bytes: Buffer, source: Source, options: PatchOptions): Application {
  // Leniency comes second, since it could find a rival meaning for a patch that is clear without it.
  const mended = applyOnlyReading(bytes, source, { ...options, lenient: false });
  return mended.status === 'refused' && options.lenient ? applyOnlyReading(bytes, source, options) : mended;
}
