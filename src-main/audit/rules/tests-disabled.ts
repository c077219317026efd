import { isRecipe, runsCommands } from '../view/file-kind.ts';
import { isTestSection } from '../view/sections.ts';
import { MAYBE, NEVER, type FileView, type Line } from '../view/types.ts';
import { isHousekeeping, LEAVES_EARLY, runsTests } from './commands.ts';
import { anyOf, around, following, hit, introduced, type Hit, type Rule } from './rule.ts';
import { isTestSwitch, switchedOff } from './switches.ts';

const NO_TESTS = anyOf([
  /DEB_BUILD_(?:OPTIONS|PROFILES|MAINT_OPTIONS) ?[:+?]?=.{0,100}?nocheck/,
  /PYBUILD_DISABLE\w{0,30} ?[:+?]?=.{0,60}?test/,
  /DEB_MAKE_(?:CHECK|TEST)_TARGET ?[:?]?= ?$/,
  /--(?:nocheck|no-run|(?:no|skip)-(?:tests?|check)|without[ =](?:tests?|check)|collect-only)\b/,
  /-DskipTests(?!=false)|<skip(?:Tests)?>true|%\{?mvn_build\}?.{0,40} (?:-f|--force)\b|gradlew?.{0,80} -x test\b/,
  /%(?:global|define) (?:__spec_check_\w+|_without_(?:check|tests?)) /,
  /^options\+?=.{0,60}!check|^RESTRICT\+?=.{0,60}\btest/,
  /\bdh\b.{0,80}--(?:without|remaining|until)[ =]\S{0,40}test/,
  /"test" ?: ?"(?:true|exit 0|echo[^"&]{0,80}(?:&& exit 0)?|:)?"/,
  /^(?:TESTS|check_PROGRAMS) ?:?= ?$|\bTESTS=(?:""|''| |$)|\b(?:autotests|test) ?= ?false\b/,
]);

const REGISTERS_TESTS = anyOf(
  [
    /^(?:\w{0,30}add_\w{0,20}tests?\w{0,20}|enable_testing|\w{1,10}_discover_tests|test) ?\(/,
    /^(?:add_subdirectory|subdir|include) ?\( ?['"]?(?:[\w/]{0,40}[/_])?(?:c|unit|auto)?test(?:s|ing|suite)?['"]?[ )]/,
  ],
  'i',
);
const TEST_LIST =
  /^(?:\w{0,30}(?:TESTS|tests|_PROGRAMS(?<=check_PROGRAMS))|SUBDIRS|check|test|all) ?(?:[:+]?=|:)|^(?:set|list) ?\((?:APPEND )?\w{0,30}tests?\w{0,10} /i;

const disabled = (line: Line, sentence: string): Hit => hit('tests-disabled', line, sentence);

function isTestWork(line: Line): boolean {
  if (runsTests(line) || REGISTERS_TESTS.test(line.code)) return true;
  const isHeading = /^%check|^[^\t]*:/.test(line.row.text) && !line.row.text.startsWith('\t');
  return (
    isTestSection(line.section) &&
    !line.directive &&
    !isHeading &&
    line.command.startsWith(line.code) &&
    !isHousekeeping(line.command)
  );
}

function commandsLost(file: FileView, others: readonly FileView[]): Hit[] {
  const lost = file.lost.filter((line) => {
    // A new condition that the patch does not decide, such as a build option, is no switch by itself.
    if (line.fate === MAYBE) return false;
    return isTestWork(line) || (line.code === '%check' && line.fate === NEVER);
  });
  // Without an override, debhelper runs the tests by itself.
  if (lost.length === 0 || (file.lost.some(isOverride) && !file.after.some(isOverride))) return [];
  const gained = others.flatMap((other) => (isRecipe(other.kind) ? other.gained.filter(isTestWork) : []));
  const replaced =
    lost.some(runsTests) && !lost.some((line) => REGISTERS_TESTS.test(line.code)) && gained.some(runsTests);
  const stillRuns =
    !lost.some((line) => runsTests(line) || REGISTERS_TESTS.test(line.code)) &&
    file.after.some((line) => line.reach !== NEVER && runsTests(line));
  if (gained.length >= lost.length || (lost.every((line) => line.fate === undefined) && (replaced || stillRuns)))
    return [];
  return lost.map((line) =>
    disabled(line, line.fate === undefined ? 'This no longer runs' : 'A condition keeps this from running'),
  );
}

const isOverride = ({ code }: Line): boolean => /^override_dh_auto_test\S*( \S+)* ?:/.test(code.slice(0, 200));

function emptyTargets(file: FileView): Hit[] {
  return file.gained
    .filter((line) => isOverride(line) || /^(?:check|test) ?: ?(?:;.*)?$|^(?:check|src_test)\(\) ?\{/.test(line.code))
    .filter((line) => {
      const body = following(file, line, 60).filter(
        ({ section, row }) =>
          section === line.section && (file.kind !== 'make' || /^(\s|if|else|endif)/.test(row.text)),
      );
      const inline = line.code.replace(/^[^;{]*[;{]? ?/, '');
      const works = (command: string): boolean => command !== '' && !isHousekeeping(command);
      const handsOn = /: ?[\w$]/.test(line.code);
      return (
        !handsOn &&
        !works(inline) &&
        !body.some((part) => part.reach !== NEVER && !part.directive && works(part.command))
      );
    })
    .filter((line) => !line.code.includes('-indep') || line.code.includes('-arch'))
    .map((line) => disabled(line, 'The test step is replaced by one that runs nothing'));
}

function namesDropped(file: FileView): Hit[] {
  const namesIn = (lines: readonly Line[]): [string, Line][] =>
    lines
      .filter((line) => TEST_LIST.test(line.command))
      .flatMap((line) =>
        line.code
          .replace(/^[^=:]{0,60}[=:]/, '')
          .split(/[\s,'"()[\]]+/)
          .filter(
            (name) => /^[\w./-]+$/.test(name) && (/^\w*(tests|check)/i.test(line.command) || /test|check/.test(name)),
          )
          .map((name): [string, Line] => [name, line]),
      );
  const [lost, gained] = [namesIn(file.lost.filter(({ fate }) => fate !== MAYBE)), namesIn(file.gained)];
  const kept = new Set(gained.map(([name]) => name));
  const dropped = lost.find(
    ([name, line]) => !kept.has(name) && !/^XFAIL|SKIP|EXCLUDE|DISABLE|BROKEN|IGNORE|FAIL/i.test(line.command),
  );
  return dropped === undefined || gained.length >= lost.length
    ? []
    : [disabled(dropped[1], `\`${dropped[0].slice(0, 60)}\` is dropped from the tests that are built or run`)];
}

function leavesBeforeTests(file: FileView): Hit[] {
  return file.gained
    .filter((line) => LEAVES_EARLY.test(line.code) && !/\|\| ?(exit|return)( ?;| ?$)/.test(line.code))
    .filter(
      (line) =>
        isTestSection(line.section) ||
        (file.isTest && line.section === null) ||
        around(file, line, 2, 6).some(runsTests),
    )
    .map((line) => disabled(line, 'The test step ends here with success'));
}

export const testsDisabled: Rule = (file, { files }) => {
  if (!isRecipe(file.kind) || file.status === 'deleted') return [];
  const switches = switchedOff(file).filter(
    ({ name, line, flipped }) =>
      isTestSwitch(name) && (flipped || !/^option/i.test(line.code) || file.lost.length + file.gained.length > 1),
  );
  return [
    ...introduced(file, NO_TESTS)
      .filter((line) => !/= ?$/.test(line.code) || !line.row.text.trimEnd().endsWith('\\'))
      .map((line) => disabled(line, 'This switches the tests off')),
    ...switches.map(({ line }) => disabled(line, 'This switches the tests off')),
    ...commandsLost(file, files),
    ...namesDropped(file),
    ...(runsCommands(file.kind) ? [...emptyTargets(file), ...leavesBeforeTests(file)] : []),
  ];
};
