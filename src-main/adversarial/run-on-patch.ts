import type { AdversarialTest, AdversarialTrial, TestResult, Tree } from '../model/index.ts';
import { recordTry, type Context, type PreparedCase } from '../trial/index.ts';
import { runCodeTest, type CodeTest } from './code-tests.ts';
import { answerInputs, isInputTest, type InputTest } from './input-tests.ts';
import { forTest, nameInTries } from './tries.ts';

/** A test with what the reference showed: its expected output is filled in, and `ids` must be reported as passed. */
export interface ValidatedTest {
  test: CodeTest | (InputTest & { kind: 'io' });
  ids: string[];
  referenceRun?: AdversarialTrial['referenceRun'];
}

export function withTrial(test: AdversarialTest, { expected, ids, referenceRun }: AdversarialTrial): ValidatedTest {
  return { ids, referenceRun, test: isInputTest(test) ? { ...test, expected, submitted: test.expected } : test };
}

/** A failure in a shared sandbox could be another input's doing, so it counts only when it happens alone too. */
async function answerAll(
  context: Context,
  prepared: PreparedCase,
  tree: Tree,
  inputTests: readonly InputTest[],
): Promise<TestResult[]> {
  const shared = await answerInputs(context, prepared, tree, inputTests);
  if (inputTests.length === 1) return shared;
  const answers: TestResult[] = [];
  for (const [at, answer] of shared.entries()) {
    const [inputTest, { failure }] = [inputTests[at], answer];
    if (inputTest === undefined || failure === null) answers.push(answer);
    else {
      recordTry(context, { cause: 'shared-sandbox', failure, test: nameInTries(inputTest) });
      answers.push(...(await answerAll(context, prepared, tree, [inputTest])));
    }
  }
  return answers;
}

/** The results of each test on one tree, in order. */
export async function runAdversarialTests(
  context: Context,
  prepared: PreparedCase,
  tree: Tree,
  validated: readonly ValidatedTest[],
): Promise<TestResult[][]> {
  const inputTests = validated.flatMap(({ test }) => (isInputTest(test) ? test : []));
  const answers = await answerAll(context, prepared, tree, inputTests);
  const results: TestResult[][] = [];
  for (const { test, ids, referenceRun } of validated) {
    const expected = { ids, atLeast: null, referenceRun };
    results.push(
      isInputTest(test)
        ? answers.splice(0, 1)
        : (await runCodeTest(forTest(context, test), prepared, tree, test, expected)).results,
    );
  }
  return results;
}
