import type { AdversarialTest, TestResult, Tree } from '../model/index.ts';
import { findCheckerFault, SKIPPED, type Context, type PreparedCase } from '../trial/index.ts';
import { SuiteWithoutProposal, runCodeTest } from './code-tests.ts';
import { failureToAnswer, feedAlone, isInputTest } from './input-tests.ts';
import { runAdversarialTests } from './run-on-patch.ts';

const SHOWN_BYTES = 2000;

export interface RunWithoutReference {
  /** `answered`: the input has no expected output to compare with, so `output` is all there is to see. */
  status: 'passed' | 'failed' | 'answered';
  message: string | null;
  output: string | null;
}

/** Runs a test on a patched tree as a team does before sending it: only the test's own expectation can judge. */
export async function tryWithoutReference(
  context: Context,
  prepared: PreparedCase,
  tree: Tree,
  test: AdversarialTest,
): Promise<RunWithoutReference> {
  const shown = (bytes: Buffer): string => bytes.toString('utf8', 0, SHOWN_BYTES);
  const summarize = (results: readonly TestResult[], remark: string | null): RunWithoutReference => {
    const fault = findCheckerFault(context.store.blobs, results);
    if (fault !== null) throw fault;
    const failed = results.find(({ failure }) => failure !== null && failure.reason !== SKIPPED);
    const output = failed?.output ? shown(context.store.blobs.read(failed.output)) : null;
    return { status: failed ? 'failed' : 'passed', message: failed?.failure?.message ?? remark, output };
  };
  if (!isInputTest(test)) {
    const baseline = await SuiteWithoutProposal.of(context, prepared, tree, test);
    const { results } = await runCodeTest(context, prepared, tree, test, null);
    return summarize(baseline.excuse(results), baseline.remarkOn(results));
  }
  if (test.expected !== null)
    return summarize((await runAdversarialTests(context, prepared, tree, [{ test, ids: [] }])).flat(), null);
  const run = await feedAlone(context, prepared, tree, test);
  const message = (run && failureToAnswer(run))?.message ?? null;
  return { status: message === null ? 'answered' : 'failed', message, output: run ? shown(run.stdout) : null };
}
