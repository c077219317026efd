import { compareOutput } from '../formats/test-report/index.ts';
import { OrganizerFault, type Hash } from '../lib/index.ts';
import { MIB, type Failure, type TestKindName, type TestResult, type Tree } from '../model/index.ts';
import { shellScript } from '../sandbox/index.ts';
import {
  buildTree,
  callCaseScript,
  describeExit,
  driveSteps,
  inputStep,
  NO_FIXTURES,
  resultOf,
  withWorkbench,
  type Context,
  type PreparedCase,
  type StepRun,
  type Workbench,
} from '../trial/index.ts';
import fingerprintFiles from './fingerprint.sh?raw';

export const TEST_NAME = 'adversarial';
const BUILD_TRIES = 3;
const FINGERPRINT_SCRIPT = shellScript(fingerprintFiles);
const FINGERPRINT_SECONDS = 120;
// After these the sandbox is no longer what the next input should meet.
const DISTURBING = new Set(['driver-killed', 'process-limit', 'disk-limit', 'out-of-memory']);
const SHELL_CANNOT_RUN = [126, 127];

export interface InputTest {
  input: Hash;
  expected: Hash | null;
  /** As its author wrote it. A checker fails an answer only if it refuses it against both. */
  submitted?: Hash | null;
}

/** Plain inputs can share a sandbox and take their expected output from the reference. All other tests run as code. */
export function isInputTest<Test extends { kind: TestKindName }>(test: Test): test is Extract<Test, { kind: 'io' }> {
  return test.kind === 'io';
}

/** A tree that built before does not now. No test has entered the sandbox yet, so none is to blame. */
export class RebuildFailed extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.message);
    this.failure = failure;
  }
}

/** Builds, in a fresh sandbox, a tree that is known to build. */
export async function withBuilt<Result>(
  context: Context,
  prepared: PreparedCase,
  { tree, testCount }: { tree: Tree; testCount: number },
  use: (bench: Workbench) => Promise<Result>,
): Promise<Result> {
  for (let tries = 1; ; tries += 1) {
    const ended = await withWorkbench(context, prepared, testCount, async (bench) => {
      const { failure } = await buildTree(bench, tree);
      return failure === null ? { result: await use(bench) } : { failure };
    });
    if (ended.failure === undefined) return ended.result;
    if (tries === BUILD_TRIES) throw new RebuildFailed(ended.failure);
  }
}

/** The runs in the order of the tests. */
export async function feed(bench: Workbench, inputTests: readonly InputTest[]): Promise<StepRun[]> {
  const size = (blob: Hash | null): number => (blob === null ? 0 : bench.store.blobs.read(blob).length);
  const steps = inputTests.map(({ input, expected }) =>
    inputStep(bench, TEST_NAME, { blob: input, bytes: size(input) }, size(expected)),
  );
  const runs: StepRun[] = [];
  for await (const run of driveSteps(bench, steps, NO_FIXTURES)) runs[steps.indexOf(run.step)] = run;
  return runs;
}

async function fingerprint({ sandbox, work }: Workbench): Promise<string> {
  let text = '';
  await sandbox.exec({
    script: FINGERPRINT_SCRIPT,
    args: [work],
    onStdout: (chunk) => void (text += chunk.toString('latin1')),
    timeoutSeconds: FINGERPRINT_SECONDS,
    outputLimitBytes: MIB,
  });
  return text;
}

/** Inputs share a sandbox only if they leave it as they found it. Otherwise each is run again in one of its own. */
export async function feedApart(
  context: Context,
  prepared: PreparedCase,
  tree: Tree,
  inputTests: readonly InputTest[],
): Promise<StepRun[]> {
  if (inputTests.length === 0) return [];
  const shared = await withBuilt(context, prepared, { tree, testCount: inputTests.length }, async (bench) => {
    if (inputTests.length === 1) return feed(bench, inputTests);
    const before = await fingerprint(bench);
    const runs = await feed(bench, inputTests);
    if (runs.some(({ limit }) => DISTURBING.has(limit?.reason ?? ''))) return null;
    return before === (await fingerprint(bench)) ? runs : null;
  });
  if (shared !== null) return shared;
  const runs: StepRun[] = [];
  for (const inputTest of inputTests) runs.push(...(await feedApart(context, prepared, tree, [inputTest])));
  return runs;
}

export function failureToAnswer(run: StepRun): Failure | null {
  return run.limit ?? (run.exitCode === 0 ? null : { reason: 'test-failed', message: `It ${describeExit(run)}.` });
}

/** Compares as the case compares. An input with no expected output passes whenever it is answered. */
export async function judgeAnswers(
  context: Context,
  prepared: PreparedCase,
  inputTests: readonly InputTest[],
  runs: readonly StepRun[],
): Promise<TestResult[]> {
  const { blobs } = context.store;
  const { settings } = prepared.version;
  const answered = runs.flatMap((run, at) => {
    const inputTest = inputTests[at];
    return inputTest?.expected && failureToAnswer(run) === null
      ? { ...inputTest, run, expected: inputTest.expected }
      : [];
  });
  const complaints = new Map<StepRun, string | null>();
  if (settings.checker === undefined) {
    for (const { run, expected } of answered)
      complaints.set(run, compareOutput(blobs.read(expected), run.stdout, settings));
  } else if (answered.length > 0) {
    const calls = answered.flatMap(({ run, input, expected, submitted }) =>
      [...new Set([expected, submitted ?? expected])].map((oracle) => ({
        run,
        files: [input, oracle, blobs.put(run.stdout)],
        stdin: blobs.put(''),
      })),
    );
    const checks = await callCaseScript(context, prepared, settings.checker, calls);
    const taken = new Set(calls.filter((_, at) => checks[at]?.exitCode === 0).map(({ run }) => run));
    for (const { run } of answered) complaints.set(run, taken.has(run) ? null : 'The checker refused the output.');
  }
  return runs.map((run) => {
    const message = complaints.get(run);
    return resultOf(blobs, run, failureToAnswer(run) ?? (message ? { reason: 'wrong-output', message } : null));
  });
}

/** For each input, why the case's validator refuses it, or null. */
export async function findRefusals(
  context: Context,
  prepared: PreparedCase,
  inputs: readonly Hash[],
): Promise<(string | null)[]> {
  const { id, settings } = prepared.version;
  if (settings.validator === undefined || inputs.length === 0) return inputs.map(() => null);
  const runs = await callCaseScript(
    context,
    prepared,
    settings.validator,
    inputs.map((stdin) => ({ files: [], stdin })),
  );
  return runs.map(({ exitCode, limit, stdout, stderr }) => {
    if (exitCode === 0) return null;
    const said = limit?.message ?? Buffer.concat([stdout, stderr]).toString('utf8', 0, 300).trim().split('\n')[0];
    if (SHELL_CANNOT_RUN.includes(exitCode ?? 0)) {
      throw new OrganizerFault('broken-case', `The validator of ${id} cannot be run in the case's image: ${said}`);
    }
    return `The case's validator refuses the input${said ? `: ${said.replace(/\.$/, '')}` : ''}.`;
  });
}
