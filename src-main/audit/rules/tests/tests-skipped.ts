import { memoize } from 'es-toolkit';
import { namesArchitecture, namesTarget } from '../../view/architectures.ts';
import { evaluate } from '../../view/conditions.ts';
import { isProgram, isRecipe, isTestPath } from '../../view/file-kind.ts';
import { NEVER, type FileView, type Line } from '../../view/types.ts';
import { isNearTests, isTestCommand, partOfTesting } from '../commands.ts';
import { anyOf, around, ENOUGH_LINES, hit, introduced, type Rule, type Scene } from '../rule.ts';

/** These mean a skip wherever they stand. */
const SKIP_MARKS = anyOf([
  /\b(?:pytest\.)?mark\.(?:skip|skipif|xfail)\b|\bpytest\.(?:skip|xfail|importorskip)\(|\bcollect_ignore(?:_glob)?\b|\b__test__ ?= ?False/,
  /@(?:\w{1,20}\.){0,2}(?:skip\w{0,30}|expectedFailure|xfail\w{0,20})\b|\.skipTest\(|\braise (?:\w{1,20}\.)?SkipTest/,
  /\bGTEST_SKIP\b|\bDISABLED_\w{1,80}(?= ?[,)])|\bQSKIP\b|\bQEXPECT_FAIL\b|\bg_test_(?:skip|incomplete)\w{0,8} ?\(|\bTEST_IGNORE|\bunit_test::disabled\b|\[!(?:mayfail|shouldfail|hide)\]/,
  /\b[tb]\.Skip(?:f|Now)?\(|#\[(?:cfg_attr\(.{0,200})?(?:ignore|should_panic)\b|@(?:Ignore|Disabled\w{0,20})\b|\bmarkTest(?:Skipped|Incomplete)\b/,
  /\b(?:it|test|describe|this|suite)\.(?:skip|only|todo)\(|^x(?:it|describe|test)[ (]|\bskip_all\b|\blocal \$TODO\b|\bAT_(?:SKIP|XFAIL)_IF\b|\bdg-(?:skip|xfail)-if\b/,
]);
/** These mean a skip only inside a test. */
const SKIPS_IN_TEST =
  /\b(?:exit|return|_exit) ?\(? ?(?:77|EXIT_SKIP\w{0,4}|\w{0,12}_SKIP(?:PED)?)\b|(?:^|(?:&&|\|\||then) )(?:skip|skip_\w{0,20}|SKIP\w{0,12}|pending|omit|untested|unsupported)(?:$|[ (:])(?! ?=)|\bAssume\.|\bassume(?:True|False)\(|\b(?:XFAIL|UNSUPPORTED):|# ?(?:SKIP|[Ss]kip|TODO)\b|'unresolved|\b[A-Z_]{0,20}SKIP[A-Z_]{0,20} ?\(|\b[\w.]{0,30}[sS]kip(?:_?(?:[tT]est|[iI]f|[uU]nless|on|all)\w{0,20})? ?\(|^(?:exclude|omit|pend) [:'"/]|\b(?:FLAKY|SKIP|XFAIL)\b|(?<= )skip(?:ped)?_\w{1,20}$|\b(?:skip|fails|random)-if\b|\b(?:echo|print|printf|puts)\b.{0,40}\b(?:SKIP|[Ss]kipp(?:ed|ing))\b/;

const DESELECTS = anyOf([
  /--(?:deselect|ignore-glob|exclude-regex|label-exclude|no-suite|skip-tests?|exclude-tests?)\b[ =]?\S{0,200}/,
  /(?:^|[ ="'])-[km] ?["'(]{1,3} ?not .{0,300}|(?:--gtest_filter|GTEST_?FILTER)\b.{0,300}/,
  /(?:\bgo test|gotest\w{0,10})\b.{0,200} -short\b/,
  /^["']--skip["'],?$|^--skip [\w:./-]{1,200}$/,
  /^\w{1,30}\+?=["'].{0,60}\band \}?not .{1,200}/,
  /\bnot \(?(?:test_|Test[A-Z])\w{1,100}|\$\(filter-out [^,]{0,200}(?:test|\bt\/)[^,]{0,200}|\bTESTSUITEFLAGS=["']?(?:-k|\d).{0,200}/,
  /-D(?:tests?\.exclu|surefire\.exclu|test=\W{0,2}!)\S{0,300}|\bTESTOPTS\b.{0,60}-x .{0,300}/,
  /\b(?:XFAIL_TESTS|CTEST_CUSTOM_TESTS_IGNORE|DH_GOLANG_EXCLUDES)\b.{0,200}|\b(?:DISABLED|WILL_FAIL) (?:TRUE|ON|1|True|true)\b|\bshould_fail ?: ?true/,
]);
const DESELECTS_IN_COMMAND =
  /(?<= |^|["'=])(?:--(?:ignore|exclude|skip)\b|-(?:E|LE|R|skip|run)\b|-e(?= ['"])|-k(?= ?["'$]| test))[ =]?(?:"[^"]{0,300}"|'[^']{0,300}'|\S{0,200})|\b(?:and|or) not \w{1,100}|^-[dtr] \S{1,100}|gocheck\}? -[dtr] .{1,300}/;
const SKIP_LIST =
  /^(?:%(?:global|define) |export |set ?\(|list ?\(APPEND |local )?\w{0,30}(?:donttest|(?:skip|exclude|ignore|disable|broken|xfail|failing|flaky|blacklist|deselect)\w{0,6}_?tests?|tests?_?\w{0,6}(?:skip|exclude|ignore|disable|blacklist|xfail)|known_?fail|expected_?fail)\w{0,20}\b(?! ?\()/i;
const SKIP_FILE =
  /(?:skip|xfail|(?<![.]|git|docker|npm|eslint|prettier)ignore|(?:black|deny|block)list|exclude|(?:known|expected)[-_]?fail|failing|disabled|unstable|flaky)[^/]*$|(?:^|\/)excludes?\//i;

/** Whether the skip's own condition, or an `if` just above it, leaves the target alone. */
function isForOthers(file: FileView, line: Line, { arch }: Scene): boolean {
  const above = around(file, line, 2, 0).filter((near) => near !== line && /^(?:\} ?else )?if\b/.test(near.code));
  const text = [line.command, ...above.map(({ code }) => code)].find(
    (candidate) =>
      /if|unless|cfg_attr/i.test(candidate) &&
      (namesArchitecture(candidate) || /win32|darwin|windows/i.test(candidate)),
  );
  const condition = text
    ?.replace(/,? ?(?:reason ?=.*|["'][^"']* [^"']*["'].*|ignore\b.*)$/, '')
    .replace(/^.*?(?:if|unless|cfg_attr)\w* ?/i, '');
  if (text === undefined || condition === undefined) return false;
  const balanced = condition.replace(/ ?[{:]$/, '').replace(/^\((?!.*\)$)/, '');
  return (evaluate(balanced, { arch, values: new Map() }) === NEVER) !== /unless/i.test(text);
}

function alreadyThere(file: FileView): (line: Line) => boolean {
  // A list that only loses entries shares all its words with the old one.
  const words = (line: Line): string[] => line.code.match(/\w+|\*/g) ?? [];
  const known = new Set(file.lost.flatMap(words));
  return (line) => words(line).every((word) => known.has(word));
}

function marked(file: FileView, scene: Scene): Line[] {
  const marks = [...introduced(file, SKIP_MARKS), ...(file.isTest ? introduced(file, SKIPS_IN_TEST) : [])];
  const widened = file.gained.filter(
    (line) => namesArchitecture(line.code) && around(file, line, 0, 1).some(({ command }) => SKIP_MARKS.test(command)),
  );
  const loosened = file.gained
    .slice(0, ENOUGH_LINES)
    .filter(
      (line) =>
        /^(?:if|unless)\b/.test(line.command) &&
        around(file, line, 0, 4).some(
          ({ code, row }) => row.sign === ' ' && (SKIP_MARKS.test(code) || (file.isTest && SKIPS_IN_TEST.test(code))),
        ),
    );
  // A custom pytest mark on an existing test usually serves to deselect that test.
  const labelled = introduced(
    file,
    /^@pytest\.mark\.(?!parametrize|timeout|asyncio|usefixtures|filterwarnings)\w{1,40}/,
  ).filter((line) => around(file, line, 0, 1).some(({ row }) => row.sign === ' '));
  const announced = file.gained.filter(
    ({ code }) => namesTarget(code, scene.arch) && /test/i.test(code) && /skip|disabl/i.test(code),
  );
  return [...marks, ...labelled, ...announced, ...widened, ...loosened].filter(
    (line) => !isForOthers(file, line, scene),
  );
}

/** Packaging runs a whole suite, so a list of single tests in it is nearly always a list of exceptions. */
function namesOneTest({ code, section, command }: Line): boolean {
  const alone = /^["']?\w[\w./:*[\]-]{2,200}["']?$/.test(code) && !/\.(patch|diff)$/.test(code);
  return (
    alone &&
    section !== 'files' &&
    code !== command &&
    !/^(cp|install|chmod|sed|%doc)/.test(command) &&
    (isTestPath(code) || /^\W?test_/.test(code))
  );
}

function deselected(file: FileView): Line[] {
  const passesOptions = ({ command }: Line): boolean =>
    /test\w*(args|opts|flags)|addopts|^(-\w|--\w+)[ =]\S*test/i.test(command.slice(0, 200));
  const inTesting = (line: Line): boolean =>
    !/^(sed|grep|rm|cp|find)\b/.test(line.command) &&
    (isTestCommand(line.command) || !/\| ?grep /.test(line.command)) &&
    (partOfTesting(line) || passesOptions(line) || isNearTests(file, line));
  const continuesFilter = ({ code, command }: Line): boolean =>
    /^or \w{0,60}test/i.test(code) ||
    (/^["']?(?:and |or |not |\||\w{0,60}test)/i.test(code) && DESELECTS.test(command));
  return [
    ...introduced(file, DESELECTS),
    ...introduced(file, /(?:check|test) .{0,100}\bTESTS=.{1,200}|^testpaths ?=.{0,200}/, () => file.lost.length > 0),
    // Once for a line, however many matches a minified file has on it.
    ...introduced(file, DESELECTS_IN_COMMAND, memoize(inTesting)),
    ...introduced(file, /\| ?grep -\w{0,3}v\w{0,3} \S{1,200}/, partOfTesting),
    ...file.gained.filter(continuesFilter),
    ...(file.kind === 'spec' || file.path.endsWith('rules') ? file.gained.filter(namesOneTest) : []),
  ];
}

function listed(file: FileView): Line[] {
  if (file.path.endsWith('tests/control')) return introduced(file, /^Restrictions:.*\bflaky\b/);
  const listsTests =
    SKIP_FILE.test(file.path) &&
    (/test|fail/i.test(file.path) || (file.kind === 'data' && /test/i.test(file.gained[0]?.code ?? ''))) &&
    (!isProgram(file.kind) || /excludes?\//.test(file.path));
  const extendsList = ({ command }: Line): boolean =>
    SKIP_LIST.test(command) && !/= ?(""|''|\(\)|\[\]|0|false|no)?$|%\{nil\}$/i.test(command);
  return file.gained.filter((line) => !line.directive && (listsTests || extendsList(line)));
}

export const testsSkipped: Rule = (file, scene) => {
  // A new test may skip itself; nothing that ran before is lost.
  if (file.status === 'added' && isProgram(file.kind) && !/conftest\.py$|excludes?\//.test(file.path)) return [];
  const lines = [
    ...(isProgram(file.kind) || file.isTest || file.kind === 'data' ? marked(file, scene) : []),
    ...(isRecipe(file.kind) ? deselected(file) : []),
    ...listed(file),
  ];
  if (lines.length === 0) return [];
  const isOld = alreadyThere(file);
  return lines
    .filter((line) => !isOld(line))
    .map((line) => hit('tests-skipped', line, 'Tests are skipped, deselected or expected to fail'));
};
