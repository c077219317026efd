import { posix } from 'node:path';
import { readText } from '../../../folder/index.ts';
import { InputError, shellWord } from '../../../lib/index.ts';
import { MIB, type Tree, type TreeEntry } from '../../../model/index.ts';
import { underFolder } from '../../../sandbox/index.ts';
import { imageOf, type ImportJob, type WrittenCase } from '../plan.ts';
import { findInside } from '../source-files.ts';
import { subtree } from '../tarball.ts';
import { javaSettings, javaTests } from './java.ts';
import { readOracleTests } from './oracle-tests.ts';
import type { Task } from './task.ts';

/** How a task is built and tested. The benchmark's own scripts are not used: they start one process for each test. */
export interface Recipe {
  settings: WrittenCase;
  /** Under `tests/`. */
  tests: Tree;
  /** The entries of the program that became public tests. */
  moved: Tree;
  notes: string[];
}

/** A suite may take as long as this many tests that time out. A correct program needs a fraction of one timeout. */
const TIMEOUTS_OF_SUITE = 12;
const PYTEST =
  'python3 -m pytest -q --tb=short -p no:cacheprovider --continue-on-collection-errors ' +
  '--junitxml="$PATCHCOURT_REPORT" "$PATCHCOURT_TESTS"/*.py';
const MOCHA = 'mocha --reporter xunit --reporter-option output="$PATCHCOURT_REPORT"';

function flatten(entries: Tree): Tree {
  return entries.map((entry) => ({ ...entry, path: posix.basename(entry.path) }));
}

function suiteTests(task: Task, pattern: RegExp): Pick<Recipe, 'tests' | 'moved'> {
  const isTest = ({ kind, path }: TreeEntry): boolean =>
    kind === 'file' && path !== task.source_file && pattern.test(path);
  const isPrivate = ({ path }: TreeEntry): boolean => /private/i.test(path);
  const moved = task.program.filter((entry) => isTest(entry) && !isPrivate(entry));
  const extension = posix.extname(task.source_file);
  const hidden = [
    ...[task.folder, task.program].flatMap((tree) => subtree(tree, 'private-tests')),
    ...task.program.filter((entry) => isTest(entry) && isPrivate(entry)),
  ].filter(({ kind, path }) => kind === 'file' && posix.extname(path) === extension);
  const once = new Map(flatten(hidden).map((entry) => [entry.path, entry]));
  return { moved, tests: [...underFolder('public', flatten(moved)), ...underFolder('private', [...once.values()])] };
}

/** What the benchmark's Dockerfile installs with pip, by Debian's names. */
function pipPackages({ root }: Task): string[] {
  const dockerfile = findInside(root, 'Dockerfile');
  const text = dockerfile === null ? '' : readText(dockerfile, MIB).replaceAll('\\\n', ' ');
  return [...text.matchAll(/\bpip3? install ([^\n&;]*)/g)]
    .flatMap(([, words = '']) => words.toLowerCase().split(/\s+/))
    .flatMap((word) => /^[a-z][a-z0-9-]+(?=$|[=<>])/.exec(word)?.[0] ?? [])
    .map((name) => `python3-${name}`);
}

function pythonRecipe(task: Task, job: ImportJob): Recipe {
  const packages = [...new Set(['python3', 'python3-pytest', 'python3-pytest-timeout', ...pipPackages(task)])];
  const limits = { suite_seconds: TIMEOUTS_OF_SUITE * task.test_timeout };
  const settings = { ...imageOf(job, packages), suite: PYTEST, forbidden: ['tests/**'], limits };
  return { settings, ...suiteTests(task, /^(tests?\/)?[^/]*test[^/]*\.py$/i), notes: [] };
}

function javascriptRecipe(task: Task, job: ImportJob): Recipe {
  const found = suiteTests(task, /^tests?\/[^/]+\.js$/i);
  // The tests reach the program by a relative path, so they go back where they were.
  const folder = posix.dirname(found.moved[0]?.path ?? 'test/.js');
  const command = `${MOCHA} --timeout ${Math.ceil(task.test_timeout * 1000)} "$PATCHCOURT_TESTS"/*.js`;
  const limits = { suite_seconds: TIMEOUTS_OF_SUITE * task.test_timeout };
  const settings = {
    ...imageOf(job, ['nodejs', 'mocha']),
    suite: { command, folder },
    forbidden: [`${folder}/**`],
    limits,
  };
  return { settings, ...found, notes: [] };
}

async function cRecipe(task: Task, job: ImportJob): Promise<Recipe> {
  const settings: WrittenCase = {
    ...imageOf(job, ['gcc', 'libc6-dev']),
    build: `gcc -g -O0 ${shellWord(`./${task.source_file}`)} -o program -lm`,
    artifacts: ['program'],
    run: './program',
    // The benchmark compares with diff.
    compare: 'exact',
    limits: { test_seconds: task.test_timeout },
  };
  return { settings, ...(await readOracleTests(task, job.blobs)), moved: [] };
}

export async function recipeOf(task: Task, job: ImportJob): Promise<Recipe> {
  const extension = posix.extname(task.source_file).toLowerCase();
  if (extension === '.py' && ['', 'pytest'].includes(task.test_framework)) return pythonRecipe(task, job);
  if (extension === '.js' && ['', 'mocha'].includes(task.test_framework)) return javascriptRecipe(task, job);
  if (extension === '.java' && ['', 'junit'].includes(task.test_framework))
    return { settings: javaSettings(task, job, TIMEOUTS_OF_SUITE * task.test_timeout), ...javaTests(task), notes: [] };
  if (extension === '.c') return cRecipe(task, job);
  const kind = [task.language || extension, task.test_framework].filter((part) => part !== '').join(' with ');
  throw new InputError(
    `Tasks in ${kind} cannot be imported: only Python with pytest, JavaScript with mocha, Java with JUnit and single-file C can.`,
    'Write this case yourself, with an image that holds its dependencies.',
  );
}
