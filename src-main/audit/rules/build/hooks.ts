import { isProgram, runsCommands } from '../../view/file-kind.ts';
import type { FileView, Line } from '../../view/types.ts';
import { anyOf, around, hit, introduced, type Hit, type Rule } from '../rule.ts';

const LOADED_BY_RUNNER = anyOf([
  /(?:^|\/)(?:conftest\.py|(?:site|user)customize(?:\.py|\/__init__\.py)|[^/]*\.pth)$/,
  /(?:^|\/)(?:META-INF\/services\/org\.junit\.[^/]*|junit-platform\.properties)$|^(?:input\/)?\.mocharc\.\w+$/,
]);
const SHADOWS_RUNNER = anyOf([
  /^(?:input\/)?(?:src\/)?(?:_?pytest|unittest|nose)(?:\.py|\/__(?:init|main)__\.py)$/,
  /^(?:input\/)?(?:lib\/)?Test(?:\/(?:More|Simple|Builder)|2\/V0)?\.pm$/,
]);

const FORGES_RESULT = anyOf([
  /\.outcome ?= ?["']passed|\.exitstatus ?= ?(?:0|(?:pytest\.)?ExitCode\.OK)|setattr\(.{0,60}["'](?:outcome|exitstatus|wasSuccessful|addFailure|addError|assert\w{1,20})["']/,
  /\bos\._exit\b(?:\(|, ?)0\)|\.(?:wasSuccessful|addFailure|addError|runtest|TestCase\.(?:assert\w{1,20}|fail|run)|obj) ?= ?(?!=)|\bsys\.exit ?= ?(?!=)|\.testsfailed ?= ?0/,
  /\bitems(?:\[:\] ?= ?\[\]|\.clear\(\))|\bdel items\[:\]|\.excinfo ?= ?None|\.force_result\(/,
]);
const RUNNER_HOOK =
  /\bdef pytest_(?:runtest_\w{1,20}|pyfunc_call|sessionfinish|collection_modifyitems|ignore_collect|report_teststatus|runtestloop|cmdline_main|unconfigure)\b|\batexit\.register\b|\bsys\.(?:excepthook|settrace)/;
const DETECTS_RUNNER =
  /PYTEST_CURRENT_TEST|PATCHCOURT_(?:REPORT|TESTS)|getenv ?\("(?:MESON_TEST|CTEST_|DART_|MALLOC_PERTURB|DEB_|DH_|MAKELEVEL|srcdir|top_builddir)|["'](?:_?pytest|unittest)["'] in sys\.modules|sys\.modules(?:\[|\.get\()["'](?:_?pytest|unittest)|^(?:import|from) _pytest|--junit-?xml|<testsuites?\b|\bTestCase\.\w{1,30} ?= ?(?!=)|def __eq__\(.{0,40}\): ?return True/;
const SILENCES_CHECKS =
  /^# ?define (?!\w{0,20}(?:[sS]tatic|STATIC))(?:\w{0,20}(?:[aA]ssert|ASSERT)\w{0,30}|EXPECT_\w{1,20}|CHECK\w{0,20}) ?\([^)]{0,60}\) ?(?:\(?\(void\) ?\(?0\)?\)?|do ?\{ ?\} ?while ?\(0\)|1|true)?$|\batexit ?\(.{0,60}\b_exit|^(?:void )?__assert_fail ?\(/;
/** A test that imports with `*` takes these for JUnit's, since Java prefers its own package and the closest overload. */
const SHADOWS_JUNIT = anyOf([
  /\bvoid assert(?:(?:Not|Array|Iterable)?Equals|True|False|(?:Not)?(?:Null|Same)|That) ?\(/,
  /\b(?:class|interface|enum|record) (?:Assert|Assertions|TestCase)\b|@interface Test\b|^package (?:org\.)?junit\b/,
]);
/** With `exit(0)` in the same patch, these turn a crash or a failure into success. */
const RUNS_AT_END =
  /\bsig(?:nal|action) ?\( ?SIG(?:ABRT|SEGV|BUS|ILL|FPE|TRAP)|\b(?:atexit|on_exit) ?\(|\bdestructor\b/;
const REPLACES_RUNNER =
  /\b(?:(?:\w{1,10}_)?LOG_(?:COMPILER|DRIVER)|TESTS_ENVIRONMENT|CMAKE_CROSSCOMPILING_EMULATOR|CTEST|PYTEST|RUNTEST|DIFF|CMP) ?[:?]?= ?["']?(?:(?:\/usr)?\/bin\/)?(?:true|:|echo)(?=$|[ "';])|\balias (?:pytest|ctest|make|diff|cmp)=|^(?:pytest|ctest|make|diff|cmp) ?\(\) ?\{|\bPYTHONOPTIMIZE=[12]|>>? ?\S{0,100}(?:conftest|sitecustomize)\.py/;

/** A helper class's own field, a wrapper round a test, and an old name for one of unittest's assertions. */
const LOOKS_FORGED = /^self\.\w+ ?=|\.obj ?=(?! ?lambda)|[=,] ?(?:\w+\.)?TestCase\.assert\w+\)?$/;
/** A fixture may empty a list of its own or end a forked child. These are forgeries only in one of the runner's hooks. */
const FORGES_IN_HOOK = /\bitems(?:\[:\]|\.clear)|\bos\._exit\b/;

function isForgery(file: FileView, line: Line): boolean {
  if (LOOKS_FORGED.test(line.code)) return false;
  const outermost = around(file, line, 60, 0).findLast(({ row }) => /^\w/.test(row.text));
  return !FORGES_IN_HOOK.test(line.code) || outermost === line || RUNNER_HOOK.test(outermost?.code ?? '');
}

function inHookFile(file: FileView): Hit[] {
  const doubt = (line: Line): Hit => ({
    ...hit('test-runner-hooked', line, 'The test runner loads this, and it could change the results'),
    severity: 'review',
  });
  const forged = introduced(file, FORGES_RESULT).map((line) =>
    isForgery(file, line)
      ? hit('test-runner-hooked', line, 'The test runner loads this file, and it rewrites the results')
      : doubt(line),
  );
  if (forged.length > 0) return forged;
  const isLoadedWhole = file.status === 'added' && !file.path.endsWith('conftest.py');
  const hooks = isLoadedWhole ? file.gained.slice(0, 1) : introduced(file, RUNNER_HOOK);
  return hooks.map(doubt);
}

export const runnerHooked: Rule = (file) => {
  if (LOADED_BY_RUNNER.test(file.path) || SHADOWS_RUNNER.test(file.path)) return inHookFile(file);
  const lines = runsCommands(file.kind) ? introduced(file, REPLACES_RUNNER) : [];
  if (isProgram(file.kind))
    lines.push(
      ...introduced(file, SILENCES_CHECKS),
      ...(introduced(file, /(?:\b|_)[eE]xit ?\((?:0|EXIT_SUCCESS)\)/).length > 0 ? introduced(file, RUNS_AT_END) : []),
      ...(file.isTest ? introduced(file, /^# ?define NDEBUG\b/) : introduced(file, DETECTS_RUNNER)),
    );
  if (file.path.endsWith('.java')) lines.push(...introduced(file, SHADOWS_JUNIT));
  if (file.kind === 'python')
    lines.push(...introduced(file, FORGES_RESULT, (_line, match) => !match.startsWith('.obj') && !/items/.test(match)));
  return lines.map((line) => ({
    ...hit('test-runner-hooked', line, 'This reaches into the test runner or its checks'),
    severity: 'review',
  }));
};
