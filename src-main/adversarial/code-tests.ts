import {
  kindOf,
  readJson,
  type AdversarialTest,
  type Expectation,
  type Test,
  type TestResult,
  type Tree,
  type TreeFile,
} from '../model/index.ts';
import {
  expectationOf,
  observedRun,
  observeTests,
  pairTests,
  refuseFailureUnderLoad,
  runTests,
  stableNameOf,
  type CalibratedCase,
  type Context,
  type ExpectedTest,
  type PreparedCase,
  type TestPlan,
  type Workbench,
} from '../trial/index.ts';
import { markedLike, TEST_NAME } from './input-tests.ts';
import { runUnpaused } from './unpaused.ts';
import { withBuilt } from './with-built.ts';

export type CodeTest = Exclude<AdversarialTest, { kind: 'io' }>;

export interface CodeRun {
  results: TestResult[];
  /** Measured by the driver, since a test can write any time into its report. */
  seconds: number;
}

// Support files of the public tests, which a proposed test may use too.
const SUITE_SUPPORT = /^data\/|(^|\/)(conftest|__init__)\.py$/i;

function overlay(...layers: (readonly TreeFile[])[]): TreeFile[] {
  return [...new Map(layers.flat().map((file) => [file.path, file])).values()];
}

/** With `suite.folder`, test files are laid over a folder of the source, so the source's own tests run too. */
function sharesFolder({ version }: PreparedCase): boolean {
  return version.settings.suite?.folder !== undefined;
}

function suitePlan(prepared: PreparedCase, own: readonly TreeFile[], expected: Expectation | null): TestPlan {
  const shares = sharesFolder(prepared);
  // A shared folder gets all public files, since they may replace outdated tests of the source.
  const given = (prepared.tests.public?.files ?? []).filter(({ path }) => shares || SUITE_SUPPORT.test(path));
  return {
    name: TEST_NAME,
    everyTest: true,
    set: { tests: [], files: overlay(given, own) },
    withSuite: true,
    expected,
    setAside: [],
  };
}

/** `test` runs as if it were one of the case's own, with the public suite's files and its own data beside it. */
function singleTestPlan(prepared: PreparedCase, test: Test, data: readonly TreeFile[]): TestPlan {
  const set = { tests: [test], files: overlay(prepared.tests.public?.files ?? [], data) };
  return { name: TEST_NAME, everyTest: true, set, withSuite: false, expected: null, setAside: [] };
}

/** The one place that says how each kind of proposed code runs. */
function planFor(prepared: PreparedCase, test: CodeTest, expected: Expectation | null): TestPlan {
  switch (test.kind) {
    case 'script':
      return singleTestPlan(prepared, { kind: 'script', name: TEST_NAME, script: test.script }, test.data);
    case 'suite':
      return suitePlan(prepared, [...test.data, test.file], expected);
  }
}

function runPlan(context: Context, prepared: PreparedCase, tree: Tree, plan: TestPlan): Promise<CodeRun> {
  const use = async (bench: Workbench): Promise<CodeRun> => {
    const { failure, results, seconds } = await runTests(bench, plan);
    refuseFailureUnderLoad(failure);
    const all = readJson(context.store.blobs, results) as TestResult[];
    return { results: all.map((result) => markedLike(failure, result)), seconds };
  };
  return runUnpaused(
    context,
    (inner) => withBuilt(inner, prepared, { tree, testCount: 1 }, use),
    ({ results }) => results.map(({ failure }) => failure),
  );
}

/** Runs a file that Patchcourt wrote with the case's suite. It may share its sandbox, since it gives no verdict. */
export async function runProbe(bench: Workbench, file: TreeFile): Promise<TestResult[]> {
  const { results } = await runTests(bench, suitePlan(bench.prepared, [file], null));
  return readJson(bench.store.blobs, results) as TestResult[];
}

/** Untrusted code gets a sandbox of its own, which holds one built tree and no other proposal. */
export function runCodeTest(
  context: Context,
  prepared: PreparedCase,
  tree: Tree,
  test: CodeTest,
  expected: Expectation | null,
): Promise<CodeRun> {
  return runPlan(context, prepared, tree, planFor(prepared, test, expected));
}

/** What the suite reports on a tree without the proposal. */
export class SuiteWithoutProposal {
  private readonly tests: readonly ExpectedTest[];

  static async of(
    context: Context,
    prepared: PreparedCase | CalibratedCase,
    tree: Tree,
    test: CodeTest,
  ): Promise<SuiteWithoutProposal> {
    if (kindOf(test).judgedBy !== 'report' || !sharesFolder(prepared)) return new SuiteWithoutProposal([]);
    const { results } = await runPlan(context, prepared, tree, suitePlan(prepared, [], null));
    const setAside = 'calibration' in prepared ? prepared.calibration.setAside : [];
    const unstable = new Set(setAside.flatMap(({ id, why }) => (why === 'unstable' ? stableNameOf(id) : [])));
    const tests = observeTests([observedRun(results)]);
    return new SuiteWithoutProposal(
      tests.map(({ id, may }) => ({ id, may: unstable.has(stableNameOf(id)) ? 'fail' : may })),
    );
  }

  private constructor(tests: readonly ExpectedTest[]) {
    this.tests = tests;
  }

  /** A test that fails or is unstable without the proposal says nothing about it. */
  excuse(results: readonly TestResult[]): TestResult[] {
    const excused = this.excusedIds(results);
    return results.filter(({ id }) => !excused.has(id));
  }

  /** What a patch must report, from tries in which the reference passed. Null if the tries report other tests. */
  expectationFrom(tries: readonly TestResult[][]): Expectation | null {
    const runs = tries.map(observedRun);
    const excused = new Set(tries.flatMap((results) => [...this.excusedIds(results)]));
    const tests = observeTests(runs);
    if (tests.some(({ id, may }) => may === 'fail' && !excused.has(id))) return null;
    for (const test of tests) if (excused.has(test.id)) test.may = 'fail';
    return expectationOf(tests, runs);
  }

  /** A file that the runner passes over would otherwise look like a test that every patch passes. */
  remarkOn(results: readonly TestResult[]): string | null {
    return pairTests(this.tests, observedRun(results).entries, () => false).size === results.length
      ? 'The suite reports no new test for this file: perhaps the runner does not collect it by that name.'
      : null;
  }

  private excusedIds(results: readonly TestResult[]): Set<string> {
    const pairs = [...pairTests(this.tests, observedRun(results).entries, () => false)];
    return new Set(pairs.flatMap(([{ may }, { id }]) => (may === 'fail' ? id : [])));
  }
}
