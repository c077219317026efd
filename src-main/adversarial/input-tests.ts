import { compareOutput } from '../formats/test-report/index.ts';
import type { Hash } from '../lib/index.ts';
import type { Failure, TestKindName, TestResult, Tree } from '../model/index.ts';
import {
  checkAnswers,
  describeExit,
  driveSteps,
  hadMemoryKillOnDisk,
  inputStep,
  NO_FIXTURES,
  pickRun,
  recordTry,
  refuseFailureUnderLoad,
  resultOf,
  weighFailedStep,
  type Context,
  type PreparedCase,
  type StepRun,
  type Workbench,
} from '../trial/index.ts';
import { nameInTries } from './tries.ts';
import { runUnpaused } from './unpaused.ts';
import { withBuilt } from './with-built.ts';

export const TEST_NAME = 'adversarial';
// After these the sandbox is no longer what the next input should meet.
const DISTURBING = new Set(['driver-killed', 'process-limit', 'disk-limit', 'out-of-memory']);

export interface InputTest {
  input: Hash;
  expected: Hash | null;
  /** As its author wrote it. A checker fails an answer only if it refuses it against both. */
  submitted?: Hash | null;
}

/** `mayBeMachineMemory` is to be put on the run's failure, which only the judging of its answer may find. */
type InputRun = StepRun & Pick<Failure, 'mayBeMachineMemory'>;

/** Plain inputs can share a sandbox and take their expected output from the reference. All other tests run as code. */
export function isInputTest<Test extends { kind: TestKindName }>(test: Test): test is Extract<Test, { kind: 'io' }> {
  return test.kind === 'io';
}

/** The runs in the order of the tests. With `stopsAtLimit`, some may be missing once a run has hit a limit. */
export async function feed(
  bench: Workbench,
  inputTests: readonly InputTest[],
  { stopsAtLimit = false }: { stopsAtLimit?: boolean } = {},
): Promise<StepRun[]> {
  const size = (blob: Hash | null): number => (blob === null ? 0 : bench.store.blobs.read(blob).length);
  const steps = inputTests.map(({ input, expected }) =>
    inputStep(bench, nameInTries({ input }), { blob: input, bytes: size(input) }, size(expected)),
  );
  const runs: StepRun[] = [];
  for await (const run of driveSteps(bench, steps, NO_FIXTURES)) {
    const failure = failureToAnswer(run);
    if (failure !== null) refuseFailureUnderLoad(weighFailedStep(bench, run, failure));
    runs[steps.indexOf(run.step)] = run;
    if (stopsAtLimit && run.limit !== null) break;
  }
  return runs;
}

/**
 * Inputs share a sandbox, where the driver gives each the files as they were built. If one of them disturbs the sandbox
 * itself, the blame could fall on another, so each is then run again in a sandbox of its own.
 */
async function feedApart(
  context: Context,
  prepared: PreparedCase,
  tree: Tree,
  inputTests: readonly InputTest[],
): Promise<InputRun[]> {
  if (inputTests.length === 0) return [];
  const shared = await withBuilt(context, prepared, { tree, testCount: inputTests.length }, async (bench) => {
    const runs = await feed(bench, inputTests);
    // A process that the machine killed looks like a wrong answer. In that case `measure` throws an organizer fault.
    await bench.sandbox.measure();
    const failure = runs.find(({ limit }) => DISTURBING.has(limit?.reason ?? ''))?.limit;
    if (inputTests.length === 1 || !failure) {
      const isInDoubt = await hadMemoryKillOnDisk(bench, failure ?? null);
      return runs.map((run): InputRun => (isInDoubt ? { ...run, mayBeMachineMemory: true } : run));
    }
    recordTry(context, { cause: 'disturbed-sandbox', failure });
    return null;
  });
  if (shared !== null) return shared;
  const runs: InputRun[] = [];
  for (const inputTest of inputTests) runs.push(...(await feedApart(context, prepared, tree, [inputTest])));
  return runs;
}

/** The run of one input, in a sandbox of its own. */
export async function feedAlone(
  context: Context,
  prepared: PreparedCase,
  tree: Tree,
  inputTest: InputTest,
): Promise<StepRun | undefined> {
  const work = (inner: Context): Promise<StepRun[]> => feedApart(inner, prepared, tree, [inputTest]);
  const [run] = await runUnpaused(context, work, (runs) => runs.map(failureToAnswer), nameInTries(inputTest));
  return run;
}

/** Passes the mark of a memory kill on to a result that failed. */
export function markedLike(marked: Pick<Failure, 'mayBeMachineMemory'> | null, result: TestResult): TestResult {
  const { failure } = result;
  return failure && marked?.mayBeMachineMemory
    ? { ...result, failure: { ...failure, mayBeMachineMemory: true } }
    : result;
}

export function failureToAnswer(run: StepRun): Failure | null {
  return run.limit ?? (run.exitCode === 0 ? null : { reason: 'test-failed', message: `It ${describeExit(run)}.` });
}

/** Compares as the case compares. An input with no expected output passes whenever it is answered. */
export async function judgeAnswers(
  context: Context,
  prepared: PreparedCase,
  inputTests: readonly InputTest[],
  runs: readonly InputRun[],
): Promise<TestResult[]> {
  const { blobs } = context.store;
  const { settings } = prepared.version;
  const answered = runs.flatMap((last, at) => {
    const inputTest = inputTests[at];
    return [last.firstTry, last].flatMap((run) =>
      run && inputTest?.expected && failureToAnswer(run) === null
        ? { ...inputTest, run, expected: inputTest.expected }
        : [],
    );
  });
  const complaints =
    settings.checker === undefined
      ? answered.map(({ run, expected }) => compareOutput(blobs.read(expected), run.stdout, settings))
      : await checkAnswers(
          context,
          prepared,
          answered.map(({ run, input, expected, submitted }) => ({
            input,
            expected: [expected, submitted ?? expected],
            output: blobs.put(run.stdout),
          })),
        );
  const complaintOf = new Map(answered.map(({ run }, at) => [run, complaints[at]]));
  const failureOf = (run: StepRun): Failure | null => failureToAnswer(run) ?? complaintOf.get(run) ?? null;
  return runs.map((last) => {
    const run = pickRun(context, last, { failureOf });
    return markedLike(last, { ...resultOf(blobs, run, failureOf(run)), id: TEST_NAME });
  });
}

/** Runs and judges inputs. A failure among several inputs is no result yet: the caller must try that input alone. */
export function answerInputs(
  context: Context,
  prepared: PreparedCase,
  tree: Tree,
  inputTests: readonly InputTest[],
): Promise<TestResult[]> {
  const only = inputTests.length === 1 ? inputTests[0] : undefined;
  return runUnpaused(
    context,
    async (inner) => judgeAnswers(inner, prepared, inputTests, await feedApart(inner, prepared, tree, inputTests)),
    (results) => (only ? results.map(({ failure }) => failure) : []),
    only && nameInTries(only),
  );
}
