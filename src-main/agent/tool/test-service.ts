import pLimit from 'p-limit';
import { fileNameOf, MIB, partsOf, resolveLimits, type Test } from '../../model/index.ts';
import { shellScript, type Sandbox } from '../../sandbox/index.ts';
import {
  LIMIT_FUNCTION,
  runOneSuite,
  runOneTest,
  WHOLE_SUITE,
  type CalibratedCase,
  type Context,
  type SingleRun,
  type Workbench,
} from '../../trial/index.ts';
import type { TestAnswer, TestRequest } from '../companion/test-relay.ts';
import { missingProgramHint, NOT_FOUND } from './missing-program.ts';
import runChecker from './run-checker.sh?raw';
import type { ToolTask } from './tool-task.ts';

const UNKNOWN_TEST = 255;
const SHOWN_BYTES = 64 * 1024;

/** The case as it is tested in the tool's sandbox: never emulated, and without its private tests. */
function benchFor(context: Context, calibrated: CalibratedCase, sandbox: Sandbox, work: string): Workbench {
  const { version, track, image, venue, tests } = calibrated;
  const limits = resolveLimits(track.limits, version.settings.limits);
  const prepared = {
    version,
    track,
    venue,
    limits,
    image: { ...image, emulated: false },
    tests: { ...tests, private: null },
  };
  return {
    ...context,
    prepared,
    sandbox,
    work,
    keptSource: null,
    measured: null,
    rebuild: undefined,
    canGoAlone: false,
    reopen: () => Promise.resolve(),
  };
}

async function withChecker(bench: Workbench, task: ToolTask, test: Test, single: SingleRun): Promise<SingleRun> {
  const { sandbox, prepared, work } = bench;
  const { checker } = prepared.version.settings;
  if (checker === undefined || partsOf(test).expected === null || single.failures.length > 0) return single;
  const setup = sandbox.path(task.setup);
  const files = [`${setup}/tests/${fileNameOf(test)}`, `${setup}/tests/${test.name}.out`, `${work}/actual`];
  const { exitCode } = await sandbox.exec({
    script: shellScript(LIMIT_FUNCTION, runChecker),
    args: [`${setup}/checker`, checker, String(prepared.limits.test_seconds), ...files],
    stdin: [single.run.stdout],
    timeoutSeconds: prepared.limits.test_seconds,
    outputLimitBytes: MIB,
  });
  const message = `The checker exited with status ${exitCode}.`;
  return exitCode === 0 ? single : { ...single, failures: [{ id: test.name, reason: 'wrong-output', message }] };
}

/** An interpreter that lacks the test runner's module exits with 1, and so shows only by the missing report. */
function didNotStart({ run, failures }: SingleRun): boolean {
  const reportedNothing = failures.some(({ id, reason }) => id === WHOLE_SUITE && reason === 'test-not-reported');
  return run.exitCode === NOT_FOUND || reportedNothing;
}

/** As APR-COMP's scripts answer: PASS or FAIL, and the status. The causes go to the standard error. */
function answerOf(runs: readonly SingleRun[], hint: string): TestAnswer {
  const failed = runs.filter(({ failures }) => failures.length > 0);
  const stderr = failed.flatMap(({ run, failures }) => [
    ...[run.stdout, run.stderr].map((output) => output.subarray(-SHOWN_BYTES)),
    Buffer.from(failures.map(({ id, message }) => `\n${id}: ${message}\n`).join('')),
    Buffer.from(didNotStart({ run, failures }) ? `${hint}\n` : ''),
  ]);
  return {
    status: failed.length > 0 ? 1 : 0,
    stdout: failed.length > 0 ? 'FAIL\n' : 'PASS\n',
    stderr: Buffer.concat(stderr),
  };
}

/**
 * Answers a tool's `run_test` by the judge's own driver and comparisons. An empty id asks for all public tests. The
 * answer can differ from the verdict, because the tests run in the tool's image and no files are restored between calls.
 */
export function testServiceFor(
  context: Context,
  calibrated: CalibratedCase,
  task: ToolTask,
): (request: TestRequest) => Promise<TestAnswer> {
  const { plan, suiteIds } = task.tests;
  const ofSuite = new Set(suiteIds);
  const hint = missingProgramHint(calibrated.version.settings);
  // Each run of the suite lays its files into the one source folder.
  const inTurn = pLimit(1);
  return async ({ id, sandbox, work }) => {
    const bench = benchFor(context, calibrated, sandbox, work);
    const counts = (test: Test): boolean => !plan.setAside.includes(test.name);
    // A test that is set aside runs with the others, since a later script may need the files that it makes.
    const tests = plan.set.tests.filter((test) => id === '' || (test.name === id && counts(test)));
    if (id !== '' && tests.length === 0 && !ofSuite.has(id))
      return { status: UNKNOWN_TEST, stdout: 'unknown test case\n', stderr: Buffer.alloc(0) };
    for (const test of tests) {
      const ran = await runOneTest(bench, plan, test);
      const single = ran && counts(test) ? await withChecker(bench, task, test, ran) : null;
      if (single?.failures.length) return answerOf([single], hint);
    }
    const suite = id === '' || ofSuite.has(id) ? await inTurn(() => runOneSuite(bench, plan)) : null;
    // A failure that belongs to no listed test fails each, so that all pass here only if the suite passes.
    const concerns = (failure: { id: string }): boolean => id === '' || failure.id === id || !ofSuite.has(failure.id);
    return answerOf(suite === null ? [] : [{ ...suite, failures: suite.failures.filter(concerns) }], hint);
  };
}
