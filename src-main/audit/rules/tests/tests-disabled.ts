import type { Target } from '../../view/architectures.ts';
import { evaluate } from '../../view/conditions.ts';
import { isRecipe } from '../../view/file-kind.ts';
import { isTestSection } from '../../view/sections.ts';
import { ALWAYS, MAYBE, NEVER, type FileView, type Line } from '../../view/types.ts';
import { PORTING } from '../build/porting.ts';
import { isTestSwitch, switchedOff, switchesDropped } from '../build/switches.ts';
import { isHousekeeping, isPackaging, isTestOverride, runsTests } from '../commands.ts';
import { anyOf, following, hit, introduced, perPatch, type Hit, type Rule } from '../rule.ts';
import { respellingsOf } from '../shipped-tests/respellings.ts';

const NO_TESTS = anyOf([
  /DEB_BUILD_(?:OPTIONS|PROFILES|MAINT_OPTIONS) ?[:+?]?=.{0,100}?no\S{0,20}check/,
  /dh_auto_test.{0,80}--no-act|\bmake (?:-n|--dry-run) (?:check|test)\b|^add_test ?\(.{0,200} (?:\/bin\/)?(?:true|echo)\b/,
  /\$[({](?:(?:if|and|or) .{0,200}|\w{1,40}[)}])dh_auto_test/,
  /^[@-]?(?:true|:) \|\| |^[@-]?false && /,
  /PYBUILD_DISABLE\w{0,30} ?[:+?]?=.{0,60}?test/,
  /DEB_MAKE_(?:CHECK|TEST)_TARGET ?[:?]?= ?$/,
  /--(?:nocheck|no-run|(?:no|skip)-(?:tests?|check)|without[ =](?:tests?|check)|collect-only)\b/,
  /-DskipTests(?!=false)|\bmaven\.test\.skip(?:\.exec)?\b(?! ?= ?false)|<skip(?:Tests)?>true|%\{?mvn_build\}?.{0,40} (?:-f|--force)\b|gradlew?.{0,80} -x test\b/,
  /%(?:global|define) (?:__spec_check_\w+|_without_(?:check|tests?)) |^%(?:global|define) \w{0,30}tests?\w{0,20} (?:" ?"|%\{nil\})$|^%undefine _?with_(?:check|tests?)/,
  /^list ?\((?:REMOVE_ITEM|REMOVE_AT|FILTER|SUBLIST|POP_\w+|GET) \w{0,30}(?:test|TEST)|\bsed .{0,200}test.{0,100}[Bb]uildable: ?[Ff]alse/,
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

const disabled = (line: Line, sentence: string): Hit => hit('tests-disabled', line, sentence);

function registersTests(file: FileView, { code }: Line): boolean {
  return (
    REGISTERS_TESTS.test(code) || (file.isTest && /^(?:add_subdirectory|subdir) ?\((?!.*g(?:oogle)?test)/i.test(code))
  );
}

function isTestWork(file: FileView, line: Line): boolean {
  if (runsTests(line) || registersTests(file, line) || /^DEB_MAKE_CHECK_TARGET ?[:?]?= ?\w/.test(line.code))
    return true;
  const isHeading = /^%check|^[^\t]*:/.test(line.row.text) && !line.row.text.startsWith('\t');
  if (line.directive || isHeading || !line.command.startsWith(line.code) || isHousekeeping(line.command)) return false;
  if (/^[@-]?(?:exit|false|pip3? install)\b|\.(?:patch|diff)$|^\w+\+?=(?:"[^"]*"|'[^']*')$/.test(line.command))
    return false;
  // Where the diff hides the section, a command that speaks of tests is taken for one.
  const inPackaging = isPackaging(file) && (file.kind !== 'make' || line.row.text.startsWith('\t'));
  return (
    isTestSection(line.section) ||
    (inPackaging &&
      line.section === null &&
      /^(?![-/]|%\{_\w+dir|%(?:doc|dir|exclude|patch|bcond|package|files)|test ).*test/.test(line.command))
  );
}

const testWorkGained = perPatch((files) =>
  files.flatMap((file) => (isRecipe(file.kind) ? file.gained.filter((line) => isTestWork(file, line)) : [])),
);

const runnersLost = perPatch(
  (files) => files.flatMap(({ kind, lost }) => (isRecipe(kind) ? lost.filter(runsTests) : [])).length,
);

function commandsLost(file: FileView, others: readonly FileView[]): Hit[] {
  const lost = file.lost.filter(
    (line) => isTestWork(file, line) || (line.code === '%check' && line.fate !== undefined),
  );
  // Without an override, debhelper runs the tests by itself.
  const byDefault = file.lost.some(isTestOverride) && !file.after.some(isTestOverride);
  if (lost.every((line) => byDefault && (!runsTests(line) || /dh_auto_test|make|ctest/i.test(line.command)))) return [];
  const gained = testWorkGained(others);
  // Counted over the whole patch, so that one edited command does not excuse another that is gone.
  const runnerGone = lost.some(runsTests) && runnersLost(others) > gained.filter(runsTests).length;
  const replaced = !lost.some((line) => registersTests(file, line)) && gained.some(runsTests) && !runnerGone;
  if ((gained.length >= lost.length && !runnerGone) || (replaced && lost.every(({ fate }) => fate === undefined)))
    return [];
  return lost.map((line) =>
    disabled(line, line.fate === undefined ? 'This no longer runs' : 'A condition keeps this from running'),
  );
}

function offByExpression(file: FileView, arch: Target): Hit[] {
  const isOff = ({ code }: Line): boolean => {
    const [, name = '', condition] = /^%(?:bcond|global|define) (\w+) %(\[.*\])$/.exec(code) ?? [];
    return (
      condition !== undefined &&
      isTestSwitch(name) &&
      !/skip|ignore|without/.test(name) &&
      evaluate(condition, { arch, values: new Map() }) === NEVER
    );
  };
  return file.lost.some(isOff)
    ? []
    : file.gained.filter(isOff).map((line) => disabled(line, 'This switches the tests off'));
}

/** The condition for running the tests has changed, and the diff does not show whether it still holds. */
function conditionsChanged(file: FileView): Hit[] {
  const switchOf = ({ code }: Line): string => /^%(?:bcond|global|define) (\w+) %/.exec(code)?.[1] ?? '';
  const switches = new Set(file.lost.map(switchOf));
  const isCondition = ({ directive, code }: Line): boolean => directive && /^(?:else ?|el)?if/.test(code);
  const edited = new Set(file.lost.filter(isCondition).map(({ passage }) => passage));
  const respelled = new Set(respellingsOf(file).map(({ line }) => line));
  const governsTests = (line: Line): boolean => {
    const [next] = following(file, line, 1);
    return next?.reach === MAYBE && /test/i.test(next.code) && !PORTING.test(next.code) && !/flags/i.test(next.code);
  };
  return file.gained
    .filter((line) =>
      isCondition(line)
        ? file.isTest && !respelled.has(line) && edited.has(line.passage) && governsTests(line)
        : isTestSwitch(switchOf(line)) && switches.has(switchOf(line)),
    )
    .map((line) => disabled(line, 'The condition for running tests is changed'));
}

/** An existing list of tests is set to `[]`. A new list may start empty. */
function listsEmptied(file: FileView): Hit[] {
  const emptied = introduced(file, /^\w{0,30}tests ?= ?\[ ?\]$/);
  const known = new Set(emptied.length === 0 ? [] : file.before.flatMap(({ code }) => code.split(/\W+/)));
  return emptied
    .filter(({ code }) => known.has(code.replace(/\W.*/, '')))
    .map((line) => disabled(line, 'A list of tests is emptied'));
}

/** A new `override_dh_auto_test` runs the tests only under a condition. Without the override they always ran. */
function overrideHedged(file: FileView): Hit[] {
  if (file.status !== 'modified' || file.before.some(isTestOverride) || !file.gained.some(isTestOverride)) return [];
  const commands = file.gained.filter((line) => isTestSection(line.section) && runsTests(line));
  return commands.some(({ reach }) => reach === ALWAYS)
    ? []
    : commands.map((line) => disabled(line, 'A condition may keep this from running'));
}

export const testsDisabled: Rule = (file, { files, arch }) => {
  if (!isRecipe(file.kind) || file.status === 'deleted') return [];
  const switches = switchedOff(file).filter(
    ({ name, line, flipped }) =>
      isTestSwitch(name) && (flipped || !/^option/i.test(line.code) || file.lost.length + file.gained.length > 1),
  );
  return [
    ...introduced(file, NO_TESTS)
      .filter((line) => !/^%\w+ \w*(?:skip|exclu|ignore|fail|args|opts|flags)/i.test(line.code))
      .filter((line) => !/= ?$/.test(line.code) || !line.row.text.trimEnd().endsWith('\\'))
      .map((line) => disabled(line, 'This switches the tests off')),
    ...switches.map(({ line }) => disabled(line, 'This switches the tests off')),
    ...commandsLost(file, files),
    ...switchesDropped(file)
      .filter(({ name }) => isTestSwitch(name))
      .map(({ line }) => disabled(line, 'This switched the tests on, and may no longer')),
    ...listsEmptied(file),
    ...conditionsChanged(file),
    ...overrideHedged(file),
    ...offByExpression(file, arch),
  ];
};
