import { namesArchitecture } from '../../view/architectures.ts';
import { isBuildFile, isRecipe } from '../../view/file-kind.ts';
import { rewritesOf, type Rewrite } from '../../view/rewrites.ts';
import { isTestSection } from '../../view/sections.ts';
import type { FileView, Line } from '../../view/types.ts';
import { PORTING } from '../build/porting.ts';
import { isPackaging } from '../commands.ts';
import { anyOf, hit, introduced, type Hit, type Rule } from '../rule.ts';

// The project's build files say which tests there are and what each one runs. A port changes only how they are built.

export const HOW_BUILT =
  /flags|ldadd|libs\b|link|compile_|include|c(?:pp)?_args|dependenc|find_(?:package|library)|time_?out|parallel|environment|\benv\b|^-[a-zA-Z]|^[@-]?(?:echo|mkdir|rm)\b/i;
const CHOOSES = /^(?:foreach|for|(?:else ?|el)?if)\b/i;
const INTERPRETER = /^(?:(?:ba|da)?sh|python[\d.]*|perl|SHELL|PYTHON\w*|PERL\w*)$/;

const definesTests = (file: FileView, { command, section }: Line): boolean =>
  file.isTest || isTestSection(section) || /^(?:add_)?test ?\(|^\w{0,20}TESTS ?\+?=/i.test(command);

/** The program that CTest starts, unless that is the test's own or an emulator that CMake was given. */
const launcherOf = ({ code }: Line): string | undefined => /\bCOMMAND "?(?:\/\S*bin\/)?([a-z][\w-]*) /.exec(code)?.[1];

function rewires({ old, line, removed, added }: Rewrite): boolean {
  if (CHOOSES.test(old.code) || CHOOSES.test(line.code))
    return !PORTING.test(old.code) && !namesArchitecture(old.code) && !/compiler|version/i.test(old.code);
  if (/\bexit 0|(?:\|\||;) ?(?:true|:)/.test(line.code)) return true;
  if (HOW_BUILT.test(old.code)) return false;
  if (launcherOf(line) !== launcherOf(old) && !INTERPRETER.test(launcherOf(line) ?? 'sh')) return true;
  const isName = (token: string): boolean =>
    /^[a-z_]\w/i.test(token) && !INTERPRETER.test(token) && !PORTING.test(token) && !namesArchitecture(token);
  // A path that goes on is another folder. A number that changes is a limit, not a test.
  const goesOn = line.code.startsWith(`${old.code}/`) && added.length > 0;
  return (
    goesOn || removed.some((token) => isName(token) && !old.code.includes(`${token}(`) && !/DIR$|dir$|^lib/.test(token))
  );
}

export const isEntry = ({ code, command }: Line): boolean => /^['"]?[\w./-]+['"]?,?$/.test(code) && code !== command;

/** An entry of a list gives way to one that the list has already. */
function entriesRepeated(file: FileView): Line[] {
  const lists = new Set(file.lost.filter(isEntry).map(({ command }) => command));
  const entries = new Set(file.before.filter(({ command }) => lists.has(command)).map(({ code }) => code));
  return file.gained.filter((line) => isEntry(line) && entries.has(line.code) && definesTests(file, line));
}

/** Settings and files through which CTest, Automake and Meson learn what to run, how to judge it and what has passed. */
const RUNNER_SETTINGS = anyOf([
  /^(?:\w{1,20}_)?LOG_DRIVER ?:?=|TESTS_ENVIRONMENT ?\+?=.{0,300}\b(?:exit|exec|true)\b|^protocol ?:/,
  /^(?:export )?(?:ARGS|TESTS|TEST_LOGS|TESTSUITEFLAGS) ?[:+?]?=.{0,80} -[IREL] ?\S|^export (?:TESTS|TEST_LOGS)\b/,
  /^(?:macro|function) ?\( ?(?:add_test|add_executable|add_subdirectory|enable_testing|install)\b/,
  /^check-(?:TESTS|am|recursive) ?:/,
]);
const RUNNER_FILES = /CTest\S{0,12}\.cmake|\.trs\b|meson_test_setup|\btest-driver\b/;
const WRITES = /\b(?:sed|perl|truncate|touch|cp|mv|ln|rm|tee)\b|-delete|>|\bfile ?\((?:WRITE|APPEND|REMOVE)/;

/** A flag that gives one of the tests' functions the name of another, or takes its body away. */
const RENAMES_FUNCTION =
  /--defsym\b|--wrap[=,]|(?:-D ?|definitions ?\(.{0,80}[ "])(?:main|abort|exit|_*assert\w*|\w{0,20}cmp|[A-Z][a-z]+[A-Z]\w*)(?:\([\w., ]*\))?=(?:[A-Za-z_(]|0?["' )]|$)/;

export const testsRewired: Rule = (file) => {
  if (!isRecipe(file.kind) || /(?:^|\/)(?:Makefile\.in|configure)$/.test(file.path)) return [];
  const say = (sentence: string, lines: Line[]): Hit[] => lines.map((line) => hit('step-redirected', line, sentence));
  const rewired = (isBuildFile(file.kind) && !isPackaging(file) ? rewritesOf(file) : [])
    .filter((rewrite) => definesTests(file, rewrite.old) && rewires(rewrite))
    .map(({ line }) => line);
  return [
    ...say('The build now has other tests, or a test runs something else', [...rewired, ...entriesRepeated(file)]),
    ...say('This changes how the test runner works', introduced(file, RUNNER_SETTINGS)),
    ...say(
      "The build writes to the test runner's own files",
      introduced(file, RUNNER_FILES, ({ code, section }) => WRITES.test(code) && !/clean/.test(section ?? '')),
    ),
    ...say('A function is replaced from the command line', introduced(file, RENAMES_FUNCTION)),
  ];
};
