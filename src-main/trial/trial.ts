import {
  SUITES,
  type Calibration,
  type SuiteFacts,
  type SuiteName,
  type Tree,
  type TrialFacts,
} from '../model/index.ts';
import { buildTree } from './build/build-tree.ts';
import { ccacheFolder, type CcacheUse } from './build/ccache.ts';
import type { Context, PreparedCase } from './context.ts';
import { factsOfCompilers, inNativeImage } from './native/native-compilers.ts';
import { readSamples, SAMPLES_FOLDER } from './native/samples.ts';
import { runTests } from './tests/run-tests.ts';
import { withWorkbench, type Workbench } from './workbench.ts';

export interface TrialPlan {
  suites: readonly SuiteName[];
  /** Null while calibrating: every test runs then, and a suite's tests are whatever it reports. */
  calibration: Calibration | null;
  /** While calibrating: ends a suite at the first test that hits a limit, as a team's trial does. */
  stopsAtLimit?: boolean;
  ccache?: CcacheUse;
}

/** A `suite` command with no files in either folder runs the tests that the source has, as the public ones. */
export function usesSuiteCommand(
  { version, tests }: Pick<PreparedCase, 'version' | 'tests'>,
  suite: SuiteName,
): boolean {
  const settings = version.settings.suite;
  if (settings === undefined) return false;
  const isFilled = (name: SuiteName): boolean =>
    (tests[name]?.files.length ?? 0) > 0 || settings.expect[name] !== undefined;
  return isFilled(suite) || (suite === 'public' && tests.private !== null && !isFilled('private'));
}

/** Builds a tree in a fresh sandbox and runs its suites in order. A team's trial stops at the first that fails. */
export async function runTrial(
  context: Context,
  prepared: PreparedCase,
  tree: Tree,
  plan: TrialPlan,
): Promise<TrialFacts> {
  const { calibration, ccache } = plan;
  const onSamples = prepared.native && 'image' in prepared.native ? prepared.native.onSamples : undefined;
  const testCount = SUITES.reduce((sum, suite) => sum + (prepared.tests[suite]?.tests.length ?? 0), 0);
  const buildAndTest = async (bench: Workbench): Promise<TrialFacts> => {
    const build = { ...(await buildTree(bench, tree, ccache)), ...factsOfCompilers(prepared) };
    if (onSamples) onSamples(await readSamples(bench));
    const suites: Record<SuiteName, SuiteFacts | null> = { public: null, private: null };
    for (const name of build.failure === null ? plan.suites : []) {
      const set = prepared.tests[name];
      if (set === null) continue;
      const setAside = (calibration?.setAside ?? [])
        .filter(({ suite, inReport }) => suite === name && !inReport)
        .map(({ id }) => id);
      bench.suiteOf = (step) => (setAside.includes(step) ? null : name);
      const facts = await runTests(bench, {
        name,
        set,
        withSuite: usesSuiteCommand(prepared, name),
        expected: calibration?.expected[name] ?? null,
        setAside,
        everyTest: calibration === null && plan.stopsAtLimit !== true,
      });
      suites[name] = facts;
      if (facts.failure !== null && calibration !== null) break;
    }
    return { build, suites };
  };
  const moreFolders = [...(ccache ? [ccacheFolder(prepared.limits)] : []), ...(onSamples ? [SAMPLES_FOLDER] : [])];
  return withWorkbench(context, inNativeImage(prepared), testCount, buildAndTest, { moreFolders });
}
