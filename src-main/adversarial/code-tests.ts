import {
  kindOf,
  readJson,
  type AdversarialTest,
  type Test,
  type TestResult,
  type Tree,
  type TreeFile,
} from '../model/index.ts';
import {
  runTests,
  WHOLE_SUITE,
  type CalibratedCase,
  type Context,
  type PreparedCase,
  type TestPlan,
} from '../trial/index.ts';
import { TEST_NAME, withBuilt } from './input-tests.ts';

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

function suitePlan(prepared: PreparedCase | CalibratedCase, own: readonly TreeFile[], ids: string[] | null): TestPlan {
  const shares = sharesFolder(prepared);
  // A shared folder gets all public files, since they may replace outdated tests of the source.
  const given = (prepared.tests.public?.files ?? []).filter(({ path }) => shares || SUITE_SUPPORT.test(path));
  const setAside = shares && 'calibration' in prepared ? prepared.calibration.setAside : [];
  return {
    name: TEST_NAME,
    everyTest: true,
    set: { tests: [], files: overlay(given, own) },
    withSuite: true,
    expected: ids && { ids, atLeast: null },
    setAside: setAside.flatMap(({ id, why }) => (why === 'unstable' ? id : [])),
  };
}

/** `test` runs as if it were one of the case's own, with the public suite's files and its own data beside it. */
function singleTestPlan(prepared: PreparedCase, test: Test, data: readonly TreeFile[]): TestPlan {
  const set = { tests: [test], files: overlay(prepared.tests.public?.files ?? [], data) };
  return { name: TEST_NAME, everyTest: true, set, withSuite: false, expected: null, setAside: [] };
}

/** The one place that says how each kind of proposed code runs. */
function planFor(prepared: PreparedCase, test: CodeTest, ids: string[] | null): TestPlan {
  switch (test.kind) {
    case 'script':
      return singleTestPlan(prepared, { kind: 'script', name: TEST_NAME, script: test.script }, test.data);
    case 'suite':
      return suitePlan(prepared, [...test.data, test.file], ids);
  }
}

function runPlan(context: Context, prepared: PreparedCase, tree: Tree, plan: TestPlan): Promise<CodeRun> {
  return withBuilt(context, prepared, { tree, testCount: 1 }, async (bench) => {
    const { results, seconds } = await runTests(bench, plan);
    return { results: readJson(context.store.blobs, results) as TestResult[], seconds };
  });
}

/** Untrusted code gets a sandbox of its own, which holds one built tree and no other proposal. */
export function runCodeTest(
  context: Context,
  prepared: PreparedCase,
  tree: Tree,
  test: CodeTest,
  ids: string[] | null,
): Promise<CodeRun> {
  return runPlan(context, prepared, tree, planFor(prepared, test, ids));
}

/** What the suite reports on a tree without the proposal. */
export class Baseline {
  private readonly passed: ReadonlyMap<string, boolean>;

  static async of(context: Context, prepared: PreparedCase, tree: Tree, test: CodeTest): Promise<Baseline> {
    if (kindOf(test).judgedBy !== 'report' || !sharesFolder(prepared)) return new Baseline([]);
    return new Baseline((await runPlan(context, prepared, tree, suitePlan(prepared, [], null))).results);
  }

  private constructor(results: readonly TestResult[]) {
    this.passed = new Map(
      results.filter(({ id }) => id !== WHOLE_SUITE).map(({ id, status }) => [id, status === 'passed']),
    );
  }

  /** A test that fails with and without the proposal says nothing about it. */
  excuse(results: readonly TestResult[]): TestResult[] {
    return results.filter(({ id, status }) => status === 'passed' || this.passed.get(id) !== false);
  }

  /** A file that the runner passes over would otherwise look like a test that every patch passes. */
  remarkOn(results: readonly TestResult[]): string | null {
    return results.every(({ id }) => this.passed.has(id))
      ? 'The suite reports no new test for this file: perhaps the runner does not collect it by that name.'
      : null;
  }
}
