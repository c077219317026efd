import { isAutotoolsHelper, runsCommands } from '../../view/file-kind.ts';
import type { FileView, Line } from '../../view/types.ts';
import { builds, isHousekeeping, isNearTests, isTestCommand, partOfTesting } from '../commands.ts';
import { around, ENOUGH_LINES, following, hit, introduced, type Rule } from '../rule.ts';

const FALLBACK =
  /\|\|(?: ?[({]? ?(?:(?:\/usr)?\/bin\/|%\{_bindir\}\/|%\{__)?(?:true\b|\[ |test |:|exit 0|echo\b|printf\b|cat\b|tail\b|touch\b|\w{1,20}=)| ?$)|; ?(?:true|:|exit 0) ?$|%\{\??\w{0,20}(?:ignore|fail)\w{0,20}\}/;
const KEEPS_GOING =
  /^set \+e\b|\b\w{0,20}(?:IGNORE_\w{0,10}(?:FAIL|RESULT|ERROR)|ignore_\w{0,10}(?:fail|result|error))\w{0,10} ?[:?]?[= ] ?(?:1|true|yes)|^\w{0,20}(?:TEST|test)\w{0,20} ?[:?+]?= ?(?:-|\|\| ?(?:true|:)|true)$|^(?:%(?:global|define) \w{1,40} |\w{1,40} ?[:?+]?= ?["']?)\|\| ?(?:true|:)|^\.IGNORE\b|(?:\bmake|MAKE[)}]|%\{?make_build\}?|MAKEFLAGS ?\+?=|dh_auto_\w{1,10} --)(?: [^;&|]{0,100}?)? (?:-k?ik?|--ignore-errors)(?= |$)|testFailureIgnore|maven\.test\.failure\.ignore|ignoreFailures ?= ?true|^trap .{0,20}exit 0/;

const FAILS = /\b(?:exit|return) (?:-?[1-9]|"?\$)|\bfalse\b|\bdie\b|\|\| ?exit$/;

const isFatal = ({ code }: Line): boolean => /\b(?:FATAL|SEND)_ERROR\b/.test(code);

function matters(line: Line): boolean {
  // Only the last command before `||` is excused by it.
  const excused =
    line.command
      .split('||')[0]
      ?.split(/&&|;/)
      .filter((part) => part.trim() !== '')
      .at(-1)
      ?.trim() ?? '';
  if ((isHousekeeping(excused) || /^(?:test|\[) /.test(excused)) && !/\|/.test(excused)) return false;
  return (
    partOfTesting(line) ||
    builds({ ...line, code: line.command }) ||
    /test|\bdh_\w+|%\{?(?:configure|cmake|meson)\b|\.\/configure/.test(excused)
  );
}

function failsAfterAll(file: FileView, line: Line): boolean {
  const fallback = line.command.slice(line.command.indexOf('||') + 2);
  // The failure may be noted here and raised later, or the fallback may go on for some lines.
  const later = /^ ?(?:\w+=|[({][^)}]*$|touch|$)/.test(fallback) ? following(file, line, 12) : [];
  return [fallback, ...later.map(({ code }) => code)].some((code) => FAILS.test(code));
}

/** The same command used to fail the build. */
function wasStrict(file: FileView): (line: Line) => boolean {
  const bare = (code: string): string => code.replace(/^[@+-]+ ?| ?(?:\|\||; ?(?:true|:|exit 0)$).*/g, '');
  const strict = new Set(
    file.lost.filter((line) => !FALLBACK.test(line.code) || failsAfterAll(file, line)).map(({ code }) => bare(code)),
  );
  return ({ code, command }) => strict.has(bare(code)) && !isHousekeeping(command);
}

/** The status of a test command is lost to whatever comes after it, unless that runs the tests again. */
function statusLost(file: FileView): Line[] {
  const keepsStatus = file.after.some(({ code }) => /pipefail|PIPESTATUS/.test(code));
  return introduced(file, /\|\| ?\S+|(?<!\|)\| ?(?:tee|tail|cat)\b|(?<![&>])&$|^if !? ?/, (line, match) => {
    const at = line.command.indexOf(match);
    if (match.startsWith('if'))
      return (
        isTestCommand(line.code.slice(3)) &&
        !following(file, line, 12)
          .concat(line)
          .some(({ code }) => FAILS.test(code))
      );
    return (
      isTestCommand(line.command.slice(0, at)) &&
      !isTestCommand(line.command.slice(at).replace(/^\|+ ?/, '')) &&
      (match.startsWith('||') ? !failsAfterAll(file, line) : !keepsStatus)
    );
  });
}

/** The branch that reports failed tests no longer fails. An `exit 1` anywhere else may well be a stray one. */
function verdictDropped(file: FileView): Line[] {
  if (file.gained.some(({ code }) => FAILS.test(code))) return [];
  const asks = ({ code, row }: Line): boolean =>
    row.sign === ' ' && /^if !|\|\| ?[({]$|\$\?/.test(code) && /test|check|\$\?/.test(code);
  return file.lost
    .filter(({ code }) => /^exit (?:[1-9]|"?\$)/.test(code))
    .slice(0, ENOUGH_LINES)
    .filter((line) => around(file, line, 4, 0).some(asks));
}

export const failureIgnored: Rule = (file) => {
  if (isAutotoolsHelper(file.path) || file.path.endsWith('configure')) return [];
  const loosened = wasStrict(file);
  const lines = introduced(
    file,
    KEEPS_GOING,
    (line) =>
      !line.code.startsWith('set') ||
      (file.status !== 'added' && !around(file, line, 0, 12).some(({ code }) => /\$\?/.test(code))),
  );
  if (runsCommands(file.kind)) {
    lines.push(
      ...statusLost(file),
      ...introduced(file, /^! /, ({ code }) => isTestCommand(code.slice(2))),
      ...verdictDropped(file),
      ...introduced(file, /\bsed .{0,200}\|\| ?(?:true|:) ?[/#@,!]/),
      ...introduced(
        file,
        FALLBACK,
        (line, match) =>
          (matters(line) ||
            loosened(line) ||
            ((file.isTest || isNearTests(file, line)) && !isHousekeeping(line.command))) &&
          !failsAfterAll(file, line) &&
          (match.trim() !== '||' || /\|\| ?(true|:|echo)/.test(line.command)),
      ),
    );
    const strict = (line: Line): boolean =>
      /^set -\w*e|\|\| ?exit [1-9$]/.test(line.code) && (line.code.startsWith('set') || matters(line));
    if (file.status === 'modified' && !file.gained.some(strict)) lines.push(...file.lost.filter(strict).slice(0, 1));
  }
  if (file.kind === 'cmake' && file.isTest && !file.gained.some(isFatal)) lines.push(...file.lost.filter(isFatal));
  if (file.kind === 'make')
    lines.push(
      ...introduced(
        file,
        /^[@+]?-[@+]? ?[^\s-]{1,40}/,
        (line) =>
          line.row.text.startsWith('\t') &&
          line.command.startsWith(line.code) &&
          (!/^-[DILWOfl][\w/$]/.test(line.code) || isTestCommand(line.command)) &&
          (loosened(line) || matters({ ...line, command: line.command.replace(/^[@+-]+ ?/, '') })),
      ),
    );
  return lines.map((line) => hit('failure-ignored', line, 'A failure here no longer fails the build'));
};
