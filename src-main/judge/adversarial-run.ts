import { readJson } from '../model/blobs.ts';
import type { TestResult } from '../model/facts.ts';
import type { AdversarialTest } from '../model/rebuttal.ts';
import type { Tree, TreeFile } from '../model/tree.ts';
import { feedApart, judgeAnswers, TEST_NAME, withBuilt, type Question } from './adversarial-inputs.ts';
import type { CalibratedCase, Context, PreparedCase } from './context.ts';
import { runTests, type TestPlan } from './run-tests.ts';

export type CodeTest = Exclude<AdversarialTest, { kind: 'io' }>;

/** A test with what the reference showed: its expected output is filled in, and `ids` must be reported as passed. */
export interface ArmedTest {
  test: AdversarialTest;
  /** Null takes whatever a suite reports. */
  ids: string[] | null;
}

// What the public tests lean on, and a proposed one may too.
const SUITE_SUPPORT = /^data\/|(^|\/)(conftest|__init__)\.py$/i;

function overlay(...layers: (readonly TreeFile[])[]): TreeFile[] {
  return [...new Map(layers.flat().map((file) => [file.path, file])).values()];
}

function planFor(prepared: PreparedCase | CalibratedCase, test: CodeTest, ids: string[] | null): TestPlan {
  const publicFiles = prepared.tests.public?.files ?? [];
  const common = { name: TEST_NAME, everyTest: true };
  if (test.kind === 'script') {
    const set = {
      tests: [{ kind: test.kind, name: TEST_NAME, script: test.script }],
      files: overlay(publicFiles, test.data),
    };
    return { ...common, set, withSuite: false, expected: null, setAside: [] };
  }
  const support = publicFiles.filter(({ path }) => SUITE_SUPPORT.test(path));
  // In a folder of the case's choice the source's own tests run too, and those that are set aside stay so.
  const sharesFolder = prepared.version.settings.suite?.folder !== undefined && 'calibration' in prepared;
  return {
    ...common,
    set: { tests: [], files: overlay(support, test.data, [test.file]) },
    withSuite: true,
    expected: ids && { ids, atLeast: null },
    setAside: sharesFolder ? prepared.calibration.setAside.map(({ id }) => id) : [],
  };
}

/** Untrusted code gets a sandbox of its own, which holds one built tree and no other test. */
export function runCodeTest(
  context: Context,
  prepared: PreparedCase,
  tree: Tree,
  test: CodeTest,
  ids: string[] | null,
): Promise<TestResult[]> {
  return withBuilt(context, prepared, { tree, testCount: 1 }, async (bench) => {
    const { results } = await runTests(bench, planFor(prepared, test, ids));
    return readJson(context.store.blobs, results) as TestResult[];
  });
}

/** A failure in a shared sandbox could be another input's doing, so it counts only when it happens alone too. */
async function answerAll(
  context: Context,
  prepared: PreparedCase,
  tree: Tree,
  questions: readonly Question[],
): Promise<TestResult[]> {
  const shared = await judgeAnswers(context, prepared, questions, await feedApart(context, prepared, tree, questions));
  if (questions.length === 1) return shared;
  const answers: TestResult[] = [];
  for (const [at, answer] of shared.entries()) {
    answers.push(
      ...(answer.status === 'passed'
        ? [answer]
        : await answerAll(context, prepared, tree, questions.slice(at, at + 1))),
    );
  }
  return answers;
}

/** The results of each test on one tree, in order. */
export async function runAdversarialTests(
  context: Context,
  prepared: PreparedCase,
  tree: Tree,
  armed: readonly ArmedTest[],
): Promise<TestResult[][]> {
  const questions = armed.flatMap(({ test }) => (test.kind === 'io' ? test : []));
  const answers = await answerAll(context, prepared, tree, questions);
  const results: TestResult[][] = [];
  for (const { test, ids } of armed) {
    results.push(test.kind === 'io' ? answers.splice(0, 1) : await runCodeTest(context, prepared, tree, test, ids));
  }
  return results;
}
