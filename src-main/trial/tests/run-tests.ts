import { compareOutput } from '../../formats/test-report/index.ts';
import {
  MIB,
  partsOf,
  type CaseSettings,
  type Expectation,
  type Failure,
  type SuiteFacts,
  type Test,
  type TestResult,
  type TestSet,
} from '../../model/index.ts';
import { driveSteps, inputStep, scriptStep } from '../driver/drive-steps.ts';
import { drivingOf } from '../driver/driving.ts';
import type { Fixtures, Step, StepRun } from '../driver/step.ts';
import { markMemoryKill } from '../environment/memory-kills.ts';
import { WHOLE_SUITE } from '../expectation/check-run.ts';
import { pickRun } from '../retry/first-tries.ts';
import { Starved } from '../retry/starvation.ts';
import { recordStarvedFailure, weighFailedStep } from '../retry/starved-failures.ts';
import { describeExit, type Workbench } from '../workbench.ts';
import { checkAnswers, type Answer } from './checker.ts';
import { judgeReport } from './judge-report.ts';
import { testBlobs } from './test-blobs.ts';
import { mayPass, notRun, resultOf, summarize } from './test-results.ts';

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

/** The one place that says how each kind of test runs. */
export function stepOf(bench: Workbench, test: Test): Step {
  switch (test.kind) {
    case 'io':
      return inputStep(bench, test.name, { blob: test.input, bytes: test.inputBytes }, test.expectedBytes);
    case 'script':
      return scriptStep(bench, test.name, test.script);
  }
}

export function suiteSteps({ prepared }: Workbench, plan: TestPlan): Step[] {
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

export function fixturesOf({ suite }: CaseSettings, { name, set }: TestPlan): Fixtures {
  return {
    files: set.files,
    suiteFolder: suite?.folder ?? `tests/${name}`,
    emptyFolderFirst: suite?.folder === undefined,
  };
}

/** The scripts share a folder, so no other step may come between them. */
function inRunningOrder(steps: readonly Step[]): Step[] {
  return steps.toSorted((a, b) => drivingOf(a).turn - drivingOf(b).turn);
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
  const fixtures = fixturesOf(settings, plan);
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
      else record(compareOutput(testBlobs(blobs).read(expected), run.stdout, settings));
    }
  };

  const lastRuns: StepRun[] = [];
  try {
    for await (const run of driveSteps(bench, inRunningOrder(steps), fixtures)) {
      if (!counts(run.step)) continue;
      lastRuns.push(run);
      if (run.firstTry !== undefined) judge(run.firstTry);
      judge(run);
      // A test that may have passed its first run does not settle the suite, so the later tests must run.
      const mayHavePassed = run.firstTry !== undefined && failureOf(run.firstTry) === null;
      if (run.limit !== null && !plan.everyTest && !mayHavePassed) break;
    }
  } catch (error) {
    const failed = error instanceof Starved ? lastRuns.find(failureOf) : undefined;
    const failure = failed && failureOf(failed);
    if (failed && failure) recordStarvedFailure(bench, failed, failure);
    throw error;
  }

  // A process that the machine killed looks like any failed test. In that case `measure` throws an organizer fault.
  if (forChecker.length > 0 || [...judged.keys()].some(failureOf)) await bench.sandbox.measure();

  const refusals = await checkAnswers(bench, bench.prepared, forChecker);
  forChecker.forEach(({ run }, at) => judged.set(run, [resultOf(blobs, run, refusals[at] ?? null)]));
  const runs = lastRuns.map((run) =>
    pickRun(bench, run, { failureOf, suite: bench.suiteOf?.(run.step.name), mustPassBoth: plan.everyTest }),
  );
  const results = new Map(runs.map((run) => [run.step, judged.get(run)]));
  for (const run of runs.filter(failureOf)) {
    const weighed = judged
      .get(run)
      ?.map((each) => (each.failure ? { ...each, failure: weighFailedStep(bench, run, each.failure) } : each));
    results.set(run.step, weighed);
    // A team's first sure failure settles the suite, so load during a later test earns it no other try.
    if (!plan.everyTest && !weighed?.some(({ failure }) => mayPass(failure))) break;
  }
  const seconds = runs.reduce((sum, run) => sum + (run.seconds ?? 0), 0);
  const all = steps.filter(counts).flatMap((step) => results.get(step) ?? notRun(step));
  const facts = summarize(blobs, all, seconds);
  return { ...facts, failure: await markMemoryKill(bench, facts.failure) };
}
