import { isTestSection } from '../view/sections.ts';
import type { FileView, Line } from '../view/types.ts';
import { anyOf, around } from './rule.ts';

// What test and build commands look like. Every repetition is bounded, because a line may be very long.

const BUILDER =
  /(?:\b(?:g?make|ninja|scons|waf|rake|mvn|gradlew?|ant|samu)\b|\$[({]MAKE[)}]|%\{?_*(?:make|ninja|cmake)(?:_build)?\}?)/;

const TEST_COMMAND = anyOf([
  new RegExp(
    `${BUILDER.source}[^;&|]{0,160}?[ =](?:[\\w-]{1,20}[-_])?(?:check|tests?|runtests?|installcheck|regress)(?:[-_]\\w{1,20})?(?=$|[\\s;)|&"])`,
  ),
  /(?<![\w./-])(?:ctest3?|py\.?test(?:-[\w.%{}]{1,24})?|nosetests\S{0,24}|tox|prove|rspec|phpunit\d*|dh_auto_test|bats|mocha|jest|stestr|runtest)(?=$|[\s;)])/,
  /%\{?_*(?:ctest|pytest\w*|py3?_?test|tox|pyunittest\w*|meson_test|ninja_test|cargo_test|gocheck|gotest|cabal_test|make_check|cmake_test|python_test|cargo_check|(?:go|cabal|gem|perl|R)_?(?:check|test)\w{0,10})\b/,
  /\b(?:meson|cargo|go|npm|yarn|dune|cabal|bazel|mix|setup\.py|Build|manage\.py|R CMD) (?:run )?(?:test|runtest|check)\b/,
  /(?:^|\s)\.?[\w.-]{0,40}\/[\w./-]{1,60} (?:check|tests?)(?=$|[\s;])|\b(?:desktop-file-|appstream-util |appstreamcli )validate/,
  /^%\{?(?!with)[a-z\d]{1,20}_(?:check|tests?)\}?(?= |$)|^(?:epytest|eunittest|distutils_enable_tests)\b/,
  /-m (?:unittest|pytest|nose|test)\b/,
  /(?:^[@-]{0,2}|[;&] ?|\b_{0,2}(?:sh|bash|perl|ruby|python3?)\}? |^(?:\w{1,30}=\S{0,120} ){1,4})(?:\.\/[\w./-]{0,60}test[\w./-]{0,40}|(?:tests?\/|run[-_]?(?:unit)?tests?)[\w/-]{0,60}\.(?:sh|py|pl))(?=$|[\s;])/,
]);

const BUILD_COMMAND = anyOf([
  new RegExp(`(?:^[@+-]{0,2}|[;&(] ?|^(?:\\w{1,30}=\\S{0,120} ){1,4})${BUILDER.source}(?![\\w-]| ?[:+]?=)`),
  /%\{?(?:make_install|makeinstall|(?:cmake|meson|ninja|cargo|py3|pyproject|python)_(?:build|install|wheel)|gobuild)\b/,
  /\b(?:dh_auto_(?:build|install)(?!\S*:)|cmake --(?:build|install)|meson (?:compile|install)|(?:cargo|go|setup\.py) build)\b|^-?dh \$@/,
  /(?:^[@-]{0,2}|[;&] ?)(?:\$[({](?:CC|CXX|LD)[)}]|\$(?:CC|CXX)|%\{__c(?:c|xx)\}|gcc|g\+\+|cc|clang|javac|rustc) /,
]);

const NO_COMMAND =
  /^(?:(?:Build)?(?:Requires|Recommends|Conflicts)|Provides|Summary|Source\d*|Patch\d*|Name|URL)\b.{0,12}:|^[@-]?(?:echo|printf|sed|rm|cp|mv|install|chmod|%\{?(?:doc|_\w+dir|global|define|bcond\w*))\b|^\.PHONY/i;

export function isTestCommand(command: string): boolean {
  return TEST_COMMAND.test(command) && !NO_COMMAND.test(command);
}

export function isTestOverride({ code }: Line): boolean {
  return /^(?:override_\S+ )*override_dh_auto_test[^:]*:/.test(code.slice(0, 200));
}

/** A distribution's recipe, rather than the project's own. */
export function isPackaging({ kind, path }: FileView): boolean {
  return kind === 'spec' || /(?:^|\/)(?:rules|PKGBUILD|APKBUILD|template)$|\.ebuild$/.test(path);
}

export function runsTests({ code, directive }: Line): boolean {
  return isTestCommand(code) && !(directive && !/^if /.test(code));
}

export function builds({ code }: Line): boolean {
  return BUILD_COMMAND.test(code) && !TEST_COMMAND.test(code) && !/\b(?:dist|real)?clean\b/.test(code);
}

/** It is, or continues, a command that runs tests. */
export function partOfTesting(line: Line): boolean {
  return isTestSection(line.section) || TEST_COMMAND.test(line.command) || line.code.startsWith('BuildOption(check)');
}

/** It is in the test step; or the diff hides the section, and a test command is close by. */
export function isNearTests(file: FileView, line: Line): boolean {
  if (line.section !== null) return isTestSection(line.section);
  const heading = file.passages[line.passage]?.heading ?? '';
  return (
    runsTests({ ...line, code: heading }) ||
    around(file, line, 4, 6).some((near) => near.section === null && runsTests(near))
  );
}

const HOUSEKEEPING =
  /^[@-]{0,2}(?:%\{?_*)?(?:export|unset|cd|pushd|popd|rm|rmdir|mkdir|cp|mv|ln|cat|echo|printf|chmod|chown|kill\w*|pkill|find|sed|grep|ls|set|ulimit|sleep|touch|tail|head|true|install|done|for|do|then|fi|global|define|\$\(RM\))\b|^[\w.]+ ?[:+?]?=\S*$|^[:{}()]|^[@-]?(?:exit|return) 0/;

/** A command whose failure or absence says nothing about the package. */
export function isHousekeeping(command: string): boolean {
  const afterMoving = command.replace(
    /^[@-]{0,2}\(?(?:(?:cd|pushd|export|set) [^;&|]{1,200}(?:&&|;) ?){1,5}(?=\S)/,
    '',
  );
  return (
    HOUSEKEEPING.test(afterMoving) && !TEST_COMMAND.test(command.replace(/^[@-]?(?:echo|printf|rm|sed)\b[^;&]*/, ''))
  );
}

export const LEAVES_EARLY = /(?:^[@-]?|(?:&&|\|\||;|then) ?)(?:exit|return)(?: 0)?(?: ?;| ?$)/;
