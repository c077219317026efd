import { compareOutput } from '../../formats/test-report/index.ts';
import { hashBytes } from '../../lib/index.ts';
import { partsOf, type Failure, type Test } from '../../model/index.ts';
import { driveBatch } from '../driver/drive-batch.ts';
import type { StepRun } from '../driver/step.ts';
import { describeExit, type Workbench } from '../workbench.ts';
import { judgeReport } from './judge-report.ts';
import { fixturesOf, stepOf, suiteSteps, type TestPlan } from './run-tests.ts';

// For a tool that tests its own candidates: the judge's driver and comparisons, with one try, and nothing stored.

export interface SingleRun {
  run: StepRun;
  /** Each with the id under which its test is expected. */
  failures: (Failure & { id: string })[];
}

/** With a checker, a program that exits normally has no failure yet: the caller must ask the checker. */
export async function runOneTest(bench: Workbench, plan: TestPlan, test: Test): Promise<SingleRun | null> {
  const { settings } = bench.prepared.version;
  const [run] = await driveBatch(bench, [stepOf(bench, test)], fixturesOf(settings, plan), false);
  if (run === undefined) return null;
  const failed = (failure: Failure): SingleRun => ({ run, failures: [{ ...failure, id: test.name }] });
  if (run.limit !== null) return failed(run.limit);
  if (run.exitCode !== 0) return failed({ reason: 'test-failed', message: `It ${describeExit(run)}.` });
  const { expected } = partsOf(test);
  const isCompared = expected !== null && settings.checker === undefined;
  const failure = isCompared ? compareOutput(bench.store.blobs.read(expected), run.stdout, settings) : null;
  return failure === null ? { run, failures: [] } : failed(failure);
}

/** Null if the plan has no `suite` command. */
export async function runOneSuite(bench: Workbench, plan: TestPlan): Promise<SingleRun | null> {
  const [step] = suiteSteps(bench, plan);
  const [run] = step ? await driveBatch(bench, [step], fixturesOf(bench.prepared.version.settings, plan), false) : [];
  if (run === undefined) return null;
  const results = judgeReport({ put: hashBytes }, run, plan.expected, new Set(plan.setAside));
  return {
    run,
    failures: results.flatMap(({ id, expectedAs = id, failure }) => (failure ? { ...failure, id: expectedAs } : [])),
  };
}
