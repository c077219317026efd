import { InputError, shellWord } from '../../../../lib/index.ts';
import { fileOf, type Tree } from '../../../../model/index.ts';
import { underFolder } from '../../../../sandbox/index.ts';
import type { WrittenCase } from '../../plan.ts';
import buildScript from './build.sh?raw';
import { publicScript, scriptWithFiles, textOf, type ClonedTask } from './cloned-task.ts';
import { DEPENDENCIES } from './environment.ts';
import mavenSuite from './maven-suite.sh?raw';
import numberedTest from './numbered-test.sh?raw';
import { policyOf } from './split-fix.ts';

/** How a task that clones its source is built and tested: by the benchmark's own scripts. */
export interface ClonedRecipe {
  settings: WrittenCase;
  /** To add to the source. */
  scripts: Tree;
  /** Under `tests/`. */
  tests: Tree;
}

const SCRIPTS_FOLDER = '.apr-comp';
const PUBLIC_LIST = 'test-cases';
const PRIVATE_LIST = 'pvt-test-cases';
const LIMITS = { build_seconds: 3600, memory_mb: 4096, disk_mb: 3072, processes: 2048 };
/** `run_test` stops a test after 120 s. This is shorter, so that a time-out is seen as one and gets its second try. */
const TEST_SECONDS = 115;
/** Surefire repeats all of Java's properties in the report of each class, and a report may be as large as a log. */
const MAVEN_LIMITS = { suite_seconds: 3600, log_mb: 64 };
const MAVEN_SUITE = { command: 'sh "$PATCHCOURT_TESTS/data/run_suite"', reports: ['**/surefire-reports/TEST-*.xml'] };

const has = (task: ClonedTask, name: string): boolean => textOf(task.folder, name, task.blobs) !== '';

/** Test N is line N of a list. */
function numbersOf(list: string): string[] {
  return list.split('\n').flatMap((line, at) => (line.trim() === '' ? [] : String(at + 1)));
}

function scriptTests({ blobs }: ClonedTask, script: string, numbers: readonly string[], data: Tree): Tree {
  const tests = numbers.map((number) =>
    fileOf(blobs, `${number || 'all'}.sh`, `${numberedTest}${`run ${shellWord(script)} ${number}`.trim()}\n`, true),
  );
  return [...tests, ...underFolder('data', data)];
}

function publicNumberedTests(task: ClonedTask): Tree {
  const listed = numbersOf(textOf(task.folder, PUBLIC_LIST, task.blobs));
  const named = [...task.failing_test_identifiers, ...task.passing_test_identifiers].filter((id) => /^\d+$/.test(id));
  const numbers = listed.length > 0 ? listed : [...new Set(named)];
  if (numbers.length === 0) throw new InputError('No test of it was found.', 'Fetch the benchmark again, whole.');
  return scriptTests(task, task.test_script, numbers, publicScript(task, task.test_script));
}

/** Given the private list in place of the public one, `run_test` runs the private tests one at a time too. */
function privateNumberedTests(task: ClonedTask): Tree {
  const { test_script, pvt_test_script, blobs } = task;
  const list = textOf(task.folder, PRIVATE_LIST, blobs);
  const data = scriptWithFiles(task, test_script);
  if (list !== '' && data.some(({ path }) => path === PUBLIC_LIST)) {
    const swapped = data.map((entry) => (entry.path === PUBLIC_LIST ? fileOf(blobs, PUBLIC_LIST, list) : entry));
    return scriptTests(task, test_script, numbersOf(list), swapped);
  }
  if (!has(task, pvt_test_script)) return [];
  return scriptTests(task, pvt_test_script, [''], scriptWithFiles(task, pvt_test_script));
}

/** One start of Maven for each of several hundred classes would take hours, so each suite runs as a whole. */
function mavenTests(task: ClonedTask): [Tree, Tree] {
  const { pub_test_script, pvt_test_script, blobs } = task;
  const suite = (call: string, script: string, data: Tree): Tree =>
    underFolder('data', [fileOf(blobs, 'run_suite', `${mavenSuite}\n${call} ${shellWord(script)}\n`), ...data]);
  return [
    suite('run', pub_test_script, publicScript(task, pub_test_script)),
    has(task, pvt_test_script) ? suite('run_as_one_test', pvt_test_script, scriptWithFiles(task, pvt_test_script)) : [],
  ];
}

export function clonedRecipe(task: ClonedTask): ClonedRecipe {
  const steps = [...(has(task, task.config_script) ? [task.config_script] : []), task.build_script];
  const scripts = new Map(steps.flatMap((step) => publicScript(task, step)).map((entry) => [entry.path, entry]));
  const build = ['sh', `${SCRIPTS_FOLDER}/build.sh`, task.usesMaven ? DEPENDENCIES : '', ...steps];
  const [open, hidden] = task.usesMaven ? mavenTests(task) : [publicNumberedTests(task), privateNumberedTests(task)];
  const { allowed, forbidden } = policyOf(task);
  return {
    settings: {
      build: build.map(shellWord).join(' '),
      ...(task.usesMaven && { suite: MAVEN_SUITE }),
      allowed,
      forbidden: [...forbidden, `${SCRIPTS_FOLDER}/**`],
      limits: { ...LIMITS, ...(task.usesMaven ? MAVEN_LIMITS : { test_seconds: TEST_SECONDS }) },
    },
    scripts: underFolder(SCRIPTS_FOLDER, [fileOf(task.blobs, 'build.sh', buildScript), ...scripts.values()]),
    tests: [...underFolder('public', open), ...underFolder('private', hidden)],
  };
}
