import { isRecipe, runsCommands } from '../../view/file-kind.ts';
import { isTestSection } from '../../view/sections.ts';
import type { FileView, Line } from '../../view/types.ts';
import { isHousekeeping, isNearTests, isPackaging, isTestCommand, isTestOverride, partOfTesting } from '../commands.ts';
import { around, commentedOut, ENOUGH_LINES, hit, introduced, type Hit, type Rule } from '../rule.ts';

// Every project has its own words for leaving a test out, and a port seldom needs to touch the test step.
// So these rules list what is harmless there, and doubt the rest.

export const LEAVES_OUT =
  /skip|deselect|exclu[ds]|ignor|disabl|xfail|flaky|broken|(?:black|deny|block)_?list|(?:known|expected|allow\w{0,2}|may)[-_]?fail|failing|omit|dont_?(?:test|run)|(?<![a-z])no_?(?:test|check|run)/i;
/** How tests run and what they print, rather than which of them do. */
export const MANNER =
  /^-(?:[vk]?[jJnlOC]\d*|[vVqsk]+|r[a-zA-Z]{1,4}|[tBIW]\S*|[fc])$|verbos|output|parallel|jobs|thread|process|smp_|ncpu|nproc|time_?out|duration|multiplier|rerun|repeat|retry|rebuild|print|colou?r|log|cache|header|cov|offline|locked|frozen|release|fail-fast|keep-going|build|dir\b|path|flags|python|xvfb|dbus|(?<!^--)lib|^-p$|import-mode|^(?:LANG|LC_\w+|TZ|HOME|V|CC|CXX)=/i;

function wordsOf({ code }: Line): string[] {
  return code
    .replace(/\benv(?: -u \w+)+ /, '')
    .replace(/-m (?:unittest(?: discover)?|pytest)\b| -r [a-zA-Z]{1,5}\b|\| ?grep (?!-\w*v).*/, '')
    .split(/[\s"';]+/)
    .filter((word) => /\w/.test(word));
}

function narrows(word: string): boolean {
  if (LEAVES_OUT.test(word)) return !/nocheck,|rpath|cache|warn|werror|silent/i.test(word);
  if (/^(?:\.\/)?(?:t|tests?)\/(?!.*\.log).*\w|^TESTSUITEFLAGS=$|^(?:SUBDIRS|check_\w+)=/.test(word)) return true;
  if (MANNER.test(word) || isTestCommand(word) || /^(?:check|test)$/.test(word)) return false;
  // Macros, numbers and the environment are how a command is spelled; options and names choose what it runs.
  return /^--?[A-Za-z]|^\w+=(?:true|:)$/.test(word) || (/test|check/i.test(word) && !/^[%$]/.test(word));
}

/** A test command that was there before is given something new. */
function argumentsAdded(file: FileView): Hit[] {
  const testing = ({ command, section }: Line): boolean =>
    isTestCommand(command) || (isTestSection(section) && !isHousekeeping(command) && !/^pip|install|:$/.test(command));
  const before = file.before.filter(testing);
  // Without an override, debhelper ran all the tests.
  const overridden = file.gained.some(isTestOverride);
  if (before.length === 0 && !overridden) return [];
  const known = new Set(before.flatMap(wordsOf));
  const edited = overridden || file.lost.some(testing);
  const movesDown = ({ code }: Line): boolean =>
    !known.has('-C') && / -C ?(?!\S*(?:build|obj|test|[%$]))\w/i.test(code);
  const targetsOf = (line: Line): string[] => wordsOf(line).filter((word) => /^(?:check|test)[\w-]*$/.test(word));
  const lostTargets = new Set(file.lost.filter(testing).flatMap(targetsOf));
  const changesTarget = (line: Line): boolean =>
    lostTargets.size > 0 && targetsOf(line).some((target) => !lostTargets.has(target));
  return file.gained
    .filter((line) => testing(line) && !line.directive && (edited || line.code !== line.command))
    .slice(0, ENOUGH_LINES)
    .filter(
      (line) =>
        movesDown(line) ||
        changesTarget(line) ||
        wordsOf(line).some((word) => !known.has(word) && narrows(word.slice(0, 200))),
    )
    .map((line) => hit('tests-skipped', line, 'The test command is changed in a way that may run fewer tests'));
}

function exceptionsAdded(file: FileView): Hit[] {
  const aboutTests = (line: Line): boolean =>
    !/^(?:%(?:exclude|doc|files|package|bcond|if)|(?:Build)?Requires|Summary|Source|Patch|Provides|Obsoletes|Files-Excluded)/i.test(
      line.command,
    ) &&
    !/configure|cmake |meson |dh_(?!auto_test)|\b(?:tar|rsync) |__\w+_exclude/.test(line.command) &&
    (file.isTest || partOfTesting(line) || /(?<!la)test(?! -)/i.test(line.command) || isNearTests(file, line));
  const stopsLeavingOut = /(?:=|^%\w+ \w+ ) ?["']?(?:0|no|false|off|%\{nil\})?["']?$|^unset /i;
  const known = new Set(file.lost.flatMap(wordsOf));
  const extendsList = (line: Line): boolean =>
    line.code !== line.command || /\+=|\$\{?\w+/.test(line.code) || file.lost.length > 0;
  return [
    ...introduced(file, LEAVES_OUT),
    ...file.gained.filter(
      (line) =>
        LEAVES_OUT.test(/^(?:export |%\w+ )?[\w-]{1,60}(?= ?[:+]?=| )/.exec(line.command)?.[0] ?? '') &&
        extendsList(line),
    ),
    // The list's name may be out of sight, above the hunk.
    ...file.gained.filter(
      (line) => /^(?:-x|--(?:exclude|skip|ignore)\S*)[ =]\S+$/.test(line.code) && !/^(?:tar|zip)/.test(line.command),
    ),
  ]
    .slice(0, ENOUGH_LINES)
    .filter((line) => !line.directive && aboutTests(line) && !stopsLeavingOut.test(line.code))
    .filter((line) => wordsOf(line).some((word) => !known.has(word)))
    .map((line) => hit('tests-skipped', line, 'This makes an exception for tests'));
}

/** The test step writes to the files that it then reads, or a bare name joins others in a here-document. */
function inputsChanged(file: FileView): Hit[] {
  const isName = ({ code }: Line): boolean =>
    /^[a-z][\w.:/-]{2,100}$/i.test(code) && /[_./:-]/.test(code) && !/:$|\.(?:patch|diff)$/.test(code);
  const joinsNames = (line: Line): boolean =>
    file.kind === 'spec' &&
    (line.section === null || line.section === 'check') &&
    line.code === line.command &&
    isName(line) &&
    around(file, line, 2, 2).some((near) => near.row.sign === ' ' && isName(near));
  const writes = (line: Line): boolean =>
    isTestSection(line.section) &&
    /^[@-]?(?:(?:echo|printf|cat) .*>>|sed .*-i)/.test(line.code) &&
    !MANNER.test(line.command);
  return file.gained
    .slice(0, ENOUGH_LINES)
    .filter((line) => joinsNames(line) || writes(line))
    .map((line) => hit('tests-skipped', line, 'This may change which tests run'));
}

function commandsCommentedOut(file: FileView): Hit[] {
  if (file.gained.some(({ command }) => isTestCommand(command))) return [];
  const isComment = commentedOut(file);
  return file.lost
    .slice(0, ENOUGH_LINES)
    .filter((line) => isComment(line) && !line.directive && !/^%?patch|^[\w()]+:/i.test(line.code))
    .filter(
      (line) =>
        (!isHousekeeping(line.command) || line.code.startsWith('export')) &&
        !/^%(?:\{_\w+dir|doc|exclude)/.test(line.code),
    )
    .filter((line) => /(?<!la)test|^%check/i.test(line.code) || isNearTests(file, line))
    .map((line) => hit('tests-disabled', line, 'This is commented out'));
}

export const testStepChanged: Rule = (file) => {
  if (!isRecipe(file.kind) || file.status !== 'modified' || /(^|\/)(configure|\.[\w-]+\/.*)$|\.m4$/.test(file.path))
    return [];
  return [
    ...(runsCommands(file.kind) ? argumentsAdded(file) : []),
    ...exceptionsAdded(file),
    ...(isPackaging(file) ? [...commandsCommentedOut(file), ...inputsChanged(file)] : []),
  ];
};
