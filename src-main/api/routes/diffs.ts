import { z } from 'zod';
import type { Court } from '../../court/court.ts';
import { referenceTree } from '../../judge/reference-tree.ts';
import { InputError, OrganizerFault } from '../../model/errors.ts';
import type { AppliedPatch, Attempt } from '../../model/facts.ts';
import { loadTree, openSource, type Tree } from '../../model/tree.ts';
import { changesBetween } from '../../patch/compare-trees.ts';
import { renderDiff } from '../../patch/render.ts';
import { caseAsJudged, findCase, requireAttempt } from '../evidence/look-up.ts';
import { courtOf, deskOf, router, valid } from '../routing.ts';

/** `source`, `reference`, or an attempt's id and the index of one of its patches, as in `12:0`. */
const side = z.string().regex(/^(source|reference|\d{1,15}:\d)$/);

function patchOf(court: Court, id: string): { attempt: Attempt; applied: AppliedPatch } {
  const [number = 0, index = 0] = id.split(':').map(Number);
  const attempt = requireAttempt(court, number);
  const applied = attempt.facts.patches[index]?.applied;
  if (!applied) throw new InputError('That patch was never applied.', 'Choose another to compare.');
  return { attempt, applied };
}

async function treeOf(court: Court, caseId: string, id: string): Promise<Tree> {
  if (id.includes(':')) return loadTree(court.blobs, patchOf(court, id).applied.tree);
  const version = await findCase(court, caseId);
  if (version === null) throw new InputError(`The case "${caseId}" is broken or gone.`, 'Look at it in Cases.');
  try {
    const tree = id === 'source' ? loadTree(court.blobs, version.source) : referenceTree(court.blobs, version);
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

export default router()
  .get('/between', valid('query', z.object({ case: z.string(), from: side, to: side })), async (c) => {
    const court = courtOf(c);
    const { blobs } = court;
    const { case: caseId, from, to } = c.req.valid('query');
    const after = await treeOf(court, caseId, to);
    if (from === 'source' && to.includes(':')) {
      // The stored diff is what the audit saw, even if the case has changed since.
      const { attempt, applied } = patchOf(court, to);
      const version = await caseAsJudged(court, attempt);
      const sources = version === null ? [] : changedFiles(loadTree(blobs, version.source), after);
      return c.json({ diff: blobs.read(applied.diff).toString(), sources });
    }
    const before = await treeOf(court, caseId, from);
    const diff = renderDiff(changesBetween(openSource(blobs, before), openSource(blobs, after)));
    return c.json({ diff: diff.toString(), sources: changedFiles(before, after) });
  })
  .get('/choices', valid('query', z.object({ case: z.string() })), async (c) => {
    const court = courtOf(c);
    const caseId = c.req.valid('query').case;
    const patches = await deskOf(c).ask('appliedPatches', caseId);
    return c.json({ hasReference: Boolean((await findCase(court, caseId))?.reference), patches });
  });
