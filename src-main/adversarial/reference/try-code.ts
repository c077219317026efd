import { kindOf, loadTree, type AdversarialTrial, type Blobs, type Tree } from '../../model/index.ts';
import type { Context, PreparedCase } from '../../trial/index.ts';
import { runCodeTest, SuiteWithoutProposal, type CodeTest } from '../code-tests.ts';
import { RebuildFailed } from '../with-built.ts';
import { conclude, tryRepeatedly } from './three-tries.ts';

/** The same behaviour in another text: each file that the reference changes ends in one more blank line. */
function disguise(blobs: Blobs, source: Tree, reference: Tree): Tree {
  const unchanged = new Set(source.flatMap((entry) => (entry.kind === 'file' ? entry.blob : [])));
  return reference.map((entry) => {
    if (entry.kind !== 'file' || unchanged.has(entry.blob)) return entry;
    const content = blobs.read(entry.blob);
    if (content.includes(0)) return entry;
    return { ...entry, blob: blobs.put(Buffer.concat([content, Buffer.from('\n')])), bytes: content.length + 1 };
  });
}

export async function tryCode(
  context: Context,
  prepared: PreparedCase,
  reference: Tree,
  test: CodeTest,
): Promise<AdversarialTrial> {
  const { blobs } = context.store;
  const baseline = await SuiteWithoutProposal.of(context, prepared, reference, test);
  const runs = await tryRepeatedly(context, () => runCodeTest(context, prepared, reference, test, null));
  const tries = runs.map(({ results }) => baseline.excuse(results));
  const limitSeconds = prepared.limits[kindOf(test).timeLimit];
  const expected =
    kindOf(test).judgedBy === 'report' ? baseline.expectationFrom(runs.map(({ results }) => results)) : undefined;
  const shown = conclude(tries, Math.max(...runs.map(({ seconds }) => seconds)) / limitSeconds, expected);
  if (shown.status !== 'valid') return shown;
  const trial = { ...shown, message: baseline.remarkOn(runs[0]?.results ?? []) };
  const disguised = disguise(blobs, loadTree(blobs, prepared.version.source), reference);
  try {
    const { results } = await runCodeTest(context, prepared, disguised, test, expected ?? null);
    return { ...trial, dependsOnText: results.some(({ status }) => status !== 'passed') };
  } catch (error) {
    // A blank line can matter to a build, and then this shows nothing about the test.
    if (error instanceof RebuildFailed) return trial;
    throw error;
  }
}
