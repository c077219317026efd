import { compareOutput } from '../../formats/test-report/index.ts';
import {
  isCheckerFailure,
  MIB,
  partsOf,
  putJson,
  type Blobs,
  type Expectation,
  type Failure,
  type SuiteFacts,
  type Test,
  type TestResult,
  type TestSet,
} from '../../model/index.ts';
import { driveSteps, inputStep, scriptStep } from '../driver/drive-steps.ts';
import type { Step, StepRun } from '../driver/step.ts';
import { WHOLE_SUITE } from '../expectation/check-run.ts';
import { recordFirstTry, recordSecondTry } from '../retry/first-tries.ts';
import { checkStarvedStep } from '../retry/starved-failures.ts';
import { describeExit, type Workbench } from '../workbench.ts';
import { checkAnswers, type Answer } from './checker.ts';
import { judgeReport } from './judge-report.ts';
import { testBlobs } from './test-blobs.ts';

export interface TestPlan {
  /** Names the suite's folder in the source: tests/NAME. */
  name: string;
  set: TestSet;
  /** Whether the case's `suite` command runs too. */
  withSuite: boolean;
  /** Null takes whatever the command reports. */
  expected: Expectation | null;
  setAside: string[];
  /** If false, the run stops at the first test that hits a limit, since each later test could take as long. */
  everyTest: boolean;
}

const KEPT_OUTPUT_BYTES = 256 * 1024;

/** The one place that says how each kind of test runs. */
function stepOf(bench: Workbench, test: Test): Step {
  switch (test.kind) {
    case 'io':
      return inputStep(bench, test.name, { blob: test.input, bytes: test.inputBytes }, test.expectedBytes);
    case 'script':
      return scriptStep(bench, test.name, test.script);
  }
}

function suiteSteps({ prepared }: Workbench, plan: TestPlan): Step[] {
  const command = prepared.version.settings.suite?.command;
  if (!plan.withSuite || command === undefined) return [];
  const { suite_seconds: seconds, log_mb } = prepared.limits;
  return [
    {
      kind: 'suite',
      name: WHOLE_SUITE,
      command,
      content: null,
      seconds,
      outputBytes: Math.ceil(log_mb * MIB),
      weightBytes: 0,
    },
  ];
}

/** The scripts share a folder, so no other step may come between them. */
function inRunningOrder(steps: readonly Step[]): Step[] {
  return (['io', 'script', 'suite'] as const).flatMap((kind) => steps.filter((step) => step.kind === kind));
}

function keep(blobs: Blobs, output: Buffer): string {
  if (output.length <= KEPT_OUTPUT_BYTES) return blobs.put(output);
  const half = KEPT_OUTPUT_BYTES / 2;
  const gap = Buffer.from(`\n[${output.length - KEPT_OUTPUT_BYTES} bytes left out]\n`);
  return blobs.put(Buffer.concat([output.subarray(0, half), gap, output.subarray(-half)]));
}

export function resultOf(blobs: Blobs, run: StepRun, failure: Failure | null): TestResult {
  const { step, exitCode, seconds } = run;
  const shown = {
    output: failure && keep(blobs, run.stdout),
    errors: failure && run.stderr.length > 0 ? keep(blobs, run.stderr) : null,
  };
  return {
    id: step.name,
    kind: step.kind,
    status: failure ? 'failed' : 'passed',
    failure,
    exitCode,
    seconds,
    ...shown,
  };
}

function notRun({ name, kind }: Step): TestResult {
  return {
    id: name,
    kind,
    status: 'not-run',
    failure: null,
    exitCode: null,
    seconds: null,
    output: null,
    errors: null,
  };
}

function summarize(blobs: Blobs, results: TestResult[], seconds: number): SuiteFacts {
  const failed = results.filter(({ status }) => status === 'failed');
  // A test that really failed settles the suite, whatever the checker would have said of another.
  const first = failed.find(({ failure }) => !isCheckerFailure(failure)) ?? failed[0];
  const matchedByCount = results.filter(({ expectedAs }) => expectedAs !== undefined).length;
  return {
    ...(matchedByCount > 0 && { matchedByCount }),
    failure: first?.failure ? { reason: first.failure.reason, message: `${first.id}: ${first.failure.message}` } : null,
    passed: results.filter(({ status }) => status === 'passed').length,
    total: results.length,
    seconds,
    results: putJson(blobs, results),
  };
}

/** Runs tests on what the workbench has built. Expected outputs never enter the sandbox. */
export async function runTests(bench: Workbench, plan: TestPlan): Promise<SuiteFacts> {
  const { blobs } = bench.store;
  const { settings } = bench.prepared.version;
  const setAside = new Set(plan.setAside);
  // A test that is set aside runs too, since a later script may need the files that it makes.
  const tests = new Map(plan.set.tests.map((test) => [stepOf(bench, test), test]));
  const steps = [...tests.keys(), ...suiteSteps(bench, plan)];
  const counts = (step: Step): boolean => !(tests.has(step) && setAside.has(step.name));
  const folder = settings.suite?.folder;
  const fixtures = {
    files: plan.set.files,
    suiteFolder: folder ?? `tests/${plan.name}`,
    emptyFolderFirst: folder === undefined,
  };
  const judged = new Map<StepRun, TestResult[]>();
  const forChecker: (Answer & { run: StepRun })[] = [];
  const failureOf = (run: StepRun): Failure | null => judged.get(run)?.find(({ failure }) => failure)?.failure ?? null;
  const judge = (run: StepRun): void => {
    const test = tests.get(run.step);
    const record = (failure: Failure | null): void => void judged.set(run, [resultOf(blobs, run, failure)]);
    if (test === undefined) judged.set(run, judgeReport(blobs, run, plan.expected, setAside));
    else if (run.limit !== null) record(run.limit);
    else if (run.exitCode !== 0) record({ reason: 'test-failed', message: `It ${describeExit(run)}.` });
    else {
      const { main, expected } = partsOf(test);
      if (expected === null) record(null);
      else if (settings.checker !== undefined)
        forChecker.push({ run, input: main, expected: [expected], output: blobs.put(run.stdout) });
      else {
        const message = compareOutput(testBlobs(blobs).read(expected), run.stdout, settings);
        record(message === null ? null : { reason: 'wrong-output', message });
      }
    }
  };

  const lastRuns: StepRun[] = [];
  for await (const run of driveSteps(bench, inRunningOrder(steps), fixtures)) {
    if (!counts(run.step)) continue;
    lastRuns.push(run);
    if (run.firstTry !== undefined) judge(run.firstTry);
    judge(run);
    if (run.limit !== null && !plan.everyTest) break;
  }

  // A process that the machine killed looks like any failed test. In that case `measure` throws an organizer fault.
  if (forChecker.length > 0 || [...judged.keys()].some(failureOf)) await bench.sandbox.measure();

  const refusals = await checkAnswers(bench, bench.prepared, forChecker);
  forChecker.forEach(({ run }, at) => judged.set(run, [resultOf(blobs, run, refusals[at] ?? null)]));
  const runs = lastRuns.map((run) => {
    const [{ firstTry, step }, failure] = [run, failureOf(run)];
    if (firstTry === undefined || failure === null || failureOf(firstTry) !== null) return run;
    // The reference must pass both runs. After a limit the later tests did not run, so the suite cannot pass.
    if (plan.everyTest || run.limit !== null || isCheckerFailure(failure)) return run;
    recordSecondTry(bench, run, failure, bench.suiteOf?.(step.name));
    return firstTry;
  });
  // A team's first failure settles the suite, so load during a later test earns it no other try.
  for (const run of runs.filter(failureOf).slice(0, plan.everyTest ? undefined : 1)) checkStarvedStep(bench, run);

  const countingRun = (run: StepRun): StepRun => {
    const { firstTry, step } = run;
    const failure = firstTry && failureOf(run) === null ? failureOf(firstTry) : null;
    // The reference has no verdict that could change, so a test that it fails once is set aside.
    const rule = { suite: bench.suiteOf?.(step.name), mustPassBoth: plan.everyTest };
    return firstTry && failure && recordFirstTry(bench, firstTry, failure, rule) ? firstTry : run;
  };
  const results = new Map(runs.map((run) => [run.step, judged.get(countingRun(run))]));
  const seconds = runs.reduce((sum, run) => sum + (run.seconds ?? 0), 0);
  // A step's kind tells the driver how to run it, and several kinds of test may share one.
  const all = steps
    .filter(counts)
    .flatMap((step) =>
      (results.get(step) ?? [notRun(step)]).map((result) => ({ ...result, kind: (tests.get(step) ?? step).kind })),
    );
  return summarize(blobs, all, seconds);
}
