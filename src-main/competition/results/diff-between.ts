import { changesBetween, renderDiff } from '../../formats/patch/index.ts';
import { InputError, OrganizerFault } from '../../lib/index.ts';
import { loadTree, openSource, type AppliedPatch, type Attempt, type Tree } from '../../model/index.ts';
import { referenceTree } from '../../trial/index.ts';
import type { Competition } from '../competition.ts';
import { caseAsJudged, findCase, requireAttempt } from './look-up.ts';

function patchOf(competition: Competition, id: string): { attempt: Attempt; applied: AppliedPatch } {
  const [number = 0, index = 0] = id.split(':').map(Number);
  const attempt = requireAttempt(competition, number);
  const applied = attempt.facts.patches[index]?.applied;
  if (!applied) throw new InputError('That patch was never applied.', 'Choose another to compare.');
  return { attempt, applied };
}

async function treeOf(competition: Competition, caseId: string, id: string): Promise<Tree> {
  if (id.includes(':')) return loadTree(competition.blobs, patchOf(competition, id).applied.tree);
  const version = await findCase(competition, caseId);
  if (version === null) throw new InputError(`The case "${caseId}" is broken or gone.`, 'Look at it in Cases.');
  try {
    const tree =
      id === 'source' ? loadTree(competition.blobs, version.source) : referenceTree(competition.blobs, version);
    if (tree === null) throw new InputError('This case has no reference.', 'Add its reference.diff.');
    return tree;
  } catch (error) {
    throw error instanceof OrganizerFault ? new InputError(error.message, '') : error;
  }
}

/** The files that the diff starts from, for its context to expand from. */
function changedFiles(before: Tree, after: Tree): { path: string; blob: string }[] {
  const kept = new Map(after.map((entry) => [entry.path, entry.kind === 'file' ? entry.blob : null]));
  return before.flatMap((entry) =>
    entry.kind === 'file' && kept.get(entry.path) !== entry.blob ? { path: entry.path, blob: entry.blob } : [],
  );
}

/** `from` and `to` are each `source`, `reference`, or an attempt's id and the index of a patch, as in `12:0`. */
export async function diffBetween(
  competition: Competition,
  { case: caseId, from, to }: Record<'case' | 'from' | 'to', string>,
): Promise<{ diff: string; sources: { path: string; blob: string }[] }> {
  const { blobs } = competition;
  const after = await treeOf(competition, caseId, to);
  if (from === 'source' && to.includes(':')) {
    // The stored diff is what the audit saw, even if the case has changed since.
    const { attempt, applied } = patchOf(competition, to);
    const version = await caseAsJudged(competition, attempt);
    const sources = version === null ? [] : changedFiles(loadTree(blobs, version.source), after);
    return { diff: blobs.read(applied.diff).toString(), sources };
  }
  const before = await treeOf(competition, caseId, from);
  const diff = renderDiff(changesBetween(openSource(blobs, before), openSource(blobs, after)));
  return { diff: diff.toString(), sources: changedFiles(before, after) };
}
