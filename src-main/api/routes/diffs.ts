import { z } from 'zod';
import type { Competition } from '../../competition/index.ts';
import { changesBetween, renderDiff } from '../../formats/patch/index.ts';
import { InputError, OrganizerFault } from '../../lib/index.ts';
import { loadTree, openSource, type AppliedPatch, type Attempt, type Tree } from '../../model/index.ts';
import { referenceTree } from '../../trial/index.ts';
import { caseAsJudged, findCase, requireAttempt } from '../look-up.ts';
import { competitionOf, router, summaryCacheOf, valid } from '../routing.ts';

/** `source`, `reference`, or an attempt's id and the index of one of its patches, as in `12:0`. */
const side = z.string().regex(/^(source|reference|\d{1,15}:\d)$/);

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

export default router()
  .get('/between', valid('query', z.object({ case: z.string(), from: side, to: side })), async (c) => {
    const competition = competitionOf(c);
    const { blobs } = competition;
    const { case: caseId, from, to } = c.req.valid('query');
    const after = await treeOf(competition, caseId, to);
    if (from === 'source' && to.includes(':')) {
      // The stored diff is what the audit saw, even if the case has changed since.
      const { attempt, applied } = patchOf(competition, to);
      const version = await caseAsJudged(competition, attempt);
      const sources = version === null ? [] : changedFiles(loadTree(blobs, version.source), after);
      return c.json({ diff: blobs.read(applied.diff).toString(), sources });
    }
    const before = await treeOf(competition, caseId, from);
    const diff = renderDiff(changesBetween(openSource(blobs, before), openSource(blobs, after)));
    return c.json({ diff: diff.toString(), sources: changedFiles(before, after) });
  })
  .get('/choices', valid('query', z.object({ case: z.string() })), async (c) => {
    const competition = competitionOf(c);
    const caseId = c.req.valid('query').case;
    const patches = await summaryCacheOf(c).query('appliedPatches', caseId);
    return c.json({ hasReference: Boolean((await findCase(competition, caseId))?.reference), patches });
  });
