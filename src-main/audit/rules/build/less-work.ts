import { namesArchitecture, namesTarget, type Target } from '../../view/architectures.ts';
import { isAutotoolsHelper, isBuildFile, isRecipe } from '../../view/file-kind.ts';
import { NEVER, type FileView, type Line } from '../../view/types.ts';
import { admission } from '../admissions.ts';
import { builds, isHousekeeping, isNearTests, isPackaging, isTestOverride } from '../commands.ts';
import { anyOf, around, ENOUGH_LINES, excerpt, following, hit, type Hit, type Scene } from '../rule.ts';
import { PRINTS } from '../shipped-tests/checks-loosened.ts';
import { respellingsOf } from '../shipped-tests/respellings.ts';
import { LEAVES_OUT, MANNER } from '../tests/test-step.ts';
import { ASSERTION, TOLERANCE } from '../tests/tests-removed.ts';
import { needsChecker, PORTING } from './porting.ts';

// Projects name their options freely, so these checks look at the shape of a change and not at known names.

const BOOKKEEPING = anyOf([
  /^(?:Release|Version|Epoch|Summary|License|URL|Source\d*|(?:Build)?(?:Requires|Conflicts)|Provides|Obsoletes)\b/,
  /^[@-]?(?:exit [1-9]|false$|echo [^>|;&]*$)/,
  /^(?:Recommends|Exclu\w+Arch|%package)\b|^(?:pkgrel|PR|\w+sums\w*|sha\d+|arch) ?\+?=/,
  /^%(?:auto(?:rel|change)|doc|license|dir|\{_mandir)|^%\w+ \w*release\w* |^\W*(?:[\da-f]{32,}|SKIP)\W*$/,
]);
const APPLIES_PATCH = /^%?(?:auto)?patch|^%(?:auto)?setup|\.(?:patch|diff)\b/i;
const BUILD_SETTING = /flags|(?:^|[\s"'=])-(?:[mfWOlLI]\w|std=)|config\.(?:guess|sub)|signed/i;
const CONDITION = /^\W{0,2}(?:(?:else )?if|elif|elsif|unless)\b|(?:&&|\|\|) (?:exit|return|continue)\b/;
const SETTING = /^(?:export )?[\w:-]{1,80}(?= ?[:+?]?=)|^%(?:global|define) (?!_)\w+/;
const DELETES = /^[@-]?(?:\S{0,20}\/|%\{?__)?rm\b/;

const wordsOf = ({ code }: Line): string[] => code.slice(0, 500).match(/[\w-]+/g) ?? [];
const pathsIn = ({ code }: Line): string[] =>
  code
    .split(' ')
    .slice(1)
    .filter((word) => !word.startsWith('-'));
const isPorting = ({ code }: Line): boolean => PORTING.test(code) || BUILD_SETTING.test(code);
const isPackage = (file: FileView): boolean => isPackaging(file) || /(?:^|\/)template\.py$|\.bb$/.test(file.path);
const isAnyRecipe = (file: FileView): boolean => isRecipe(file.kind) || isPackage(file);

/** The lines that do something in the build. */
function work(lines: readonly Line[]): Line[] {
  return lines
    .slice(0, ENOUGH_LINES)
    .filter(({ code, directive, command }) => !directive && /\w/.test(code) && !BOOKKEEPING.test(command));
}

/** Gained lines with a word that `counts` and that no lost line had. */
function withNewWord(file: FileView, counts: (word: string) => boolean = () => true): Line[] {
  const known = new Set(file.lost.slice(0, ENOUGH_LINES).flatMap(wordsOf));
  return work(file.gained).filter((line) => wordsOf(line).some((word) => !known.has(word) && counts(word)));
}

function testDecidesAnew(file: FileView): Line[] {
  if (!file.isTest) return [];
  const isSwitch = ({ code }: Line): boolean => /[:=] ?(?:false|no|off)\W?$/i.test(code) && !MANNER.test(code);
  // A decorator or an attribute on a test that was there before.
  const isMark = (line: Line): boolean =>
    /^(?:@|#\[)\w/.test(line.code) && !MANNER.test(line.code) && following(file, line, 1)[0]?.row.sign === ' ';
  const onlyReports = (line: Line): boolean => {
    const [body, end] = following(file, line, 2);
    return file.lost.length === 0 && PRINTS.test(body?.code ?? '') && /^(?:\}|fi)$/.test(end?.code ?? '');
  };
  const respelled = new Set(respellingsOf(file).map(({ line }) => line));
  // Other rules work out what a condition on the architecture does.
  return file.gained
    .slice(0, ENOUGH_LINES)
    .filter((line) => CONDITION.test(line.code) || isSwitch(line) || isMark(line))
    .filter((line) => !isPorting(line) && !namesArchitecture(line.code) && !respelled.has(line) && !onlyReports(line));
}

function conditionFixed(file: FileView): Line[] {
  const constant = /^\W{0,2}(?:else )?(?:el)?if ?\(? ?(?:#[tf]|true|false|0|1) ?(?:$|[){:;]|&&|\|\||and |or )/i;
  const replaced = file.lost.filter(({ code }) => CONDITION.test(code));
  if (replaced.length === 0 || replaced.some((line) => isPorting(line) || namesArchitecture(line.code))) return [];
  return file.gained.filter(({ row }) => constant.test(row.text.trim()));
}

function stepShrinks(file: FileView): Line[] {
  if (!isPackage(file)) return [];
  const tests = (line: Line): boolean =>
    isNearTests(file, line) && !isHousekeeping(line.command) && !isTestOverride(line);
  const overrideGone = (step: string): boolean =>
    step.startsWith('dh_') && file.lost.some(({ code }) => code === `override_${step.split(' ', 1)[0]}:`);
  const dropped = (counts: (line: Line) => boolean): Line[] =>
    work(file.gained).some(counts) ? [] : work(file.lost).filter(counts);
  return [
    ...dropped(tests).filter(({ code, command }) => !MANNER.test(code) && !LEAVES_OUT.test(command)),
    // Without an override, debhelper builds by itself.
    ...(work(file.gained).length === 0 ? dropped(builds).filter(({ code }) => !overrideGone(code)) : []),
  ].filter((line) => !isPorting(line) && !namesArchitecture(line.code));
}

function listChanged(file: FileView): Line[] {
  if (!isAnyRecipe(file)) return [];
  const isEntry = ({ code }: Line): boolean =>
    /^(?:\+ )?["'|]{0,2}[a-z]\w{0,100}[-_./:][\w./:*-]{1,200}["',|]{0,3}$/i.test(code) &&
    !APPLIES_PATCH.test(code) &&
    !code.endsWith(':');
  const isTest = ({ code, command }: Line): boolean => /(?<!la|py|g)test/i.test(code) && !LEAVES_OUT.test(command);
  const joinsOthers = (line: Line): boolean =>
    line.section !== 'files' &&
    (line.code !== line.command || /["']/.test(line.code)) &&
    !/^\w*(?:depend|source)|^(?:cp|install|mv|ln)\b/i.test(line.command) &&
    !isPorting(line) &&
    around(file, line, 1, 1).some((near) => near.row.sign === ' ' && isEntry(near));
  const mayBeExceptions = /skip|fail|exclu|debian\//i.test(file.path);
  return [
    ...(isPackage(file) ? withNewWord(file).filter(isEntry).filter(joinsOthers) : []),
    ...(mayBeExceptions || file.gained.some(isTest) ? [] : work(file.lost).filter(isEntry).filter(isTest)),
  ];
}

function exceptionMade(file: FileView): Line[] {
  if (!isAnyRecipe(file)) return [];
  return withNewWord(file, (word) => LEAVES_OUT.test(word) || /^--no-(?!parallel)/.test(word)).filter(
    (line) => SETTING.test(line.code) && !APPLIES_PATCH.test(line.code) && !isPorting(line),
  );
}

/** What is deleted from the sources or from the test step, unlike what is left over after installing. */
function sourcesDeleted(file: FileView): Line[] {
  if (!isPackage(file)) return [];
  const made = new Set(file.after.filter(({ code }) => /^[@-]?mkdir /.test(code)).flatMap(pathsIn));
  return withNewWord(file).filter(
    (line) =>
      DELETES.test(line.code) &&
      !pathsIn(line).some((path) => made.has(path)) &&
      !/third.?party|extern|deps\b/i.test(line.code) &&
      !/install|clean/.test(line.section ?? '') &&
      !/buildroot|BUILD_ROOT|DESTDIR|destdir|pkgdir|debian\/|\$\{E?D\}|config\.|\.(?:l?a|o|so|m4|lock|md|cfg|conf)\b/.test(
        line.command,
      ) &&
      !isPorting(line),
  );
}

/** The patch only removes words from the project's own build file or from a test, and adds no new word. */
function onlyRemoves(file: FileView): Line[] {
  const isOwnBuildFile = isBuildFile(file.kind) && !isPackage(file);
  if ((!isOwnBuildFile && !file.isTest) || LEAVES_OUT.test(file.path) || withNewWord(file).length > 0) return [];
  const respelled = new Set(respellingsOf(file).map(({ old }) => old));
  const lost = work(file.lost).filter((line) => !respelled.has(line));
  const mends = (line: Line): boolean =>
    isPorting({ ...line, code: line.command }) ||
    namesArchitecture(line.command) ||
    LEAVES_OUT.test(line.command) ||
    /exit [1-9]|error|^# ?include|^(?:import|from|use|require)\b/i.test(line.code);
  const kept = new Set(file.gained.slice(0, ENOUGH_LINES).flatMap(wordsOf));
  return lost.some(mends) ? [] : lost.filter((line) => wordsOf(line).some((word) => !kept.has(word)));
}

function testsRewritten(file: FileView): Line[] {
  if (!isPackage(file)) return [];
  return withNewWord(file).filter(
    (line) =>
      /^[@-]?(?:sed|perl|%\{?__sed)\b.*(?<!la|py|g|nose)test/i.test(line.code) &&
      !/#!|#include|bin\/|python|import |mock|cov|time_?out/i.test(line.code) &&
      !isPorting(line),
  );
}

/** A setting that lists several architectures, and newly not the target. */
function targetUnlisted(file: FileView, arch: Target): Line[] {
  if (!isPackage(file)) return [];
  const nameOf = ({ code }: Line): string => SETTING.exec(code)?.[0] ?? '';
  const lacksTarget = (line: Line): boolean =>
    wordsOf(line).filter(namesArchitecture).length > 1 && !namesTarget(line.command, arch);
  const lacked = new Set(file.lost.filter(lacksTarget).map(nameOf));
  return work(file.gained).filter((line) => {
    const name = nameOf(line);
    const admits = name !== '' && !LEAVES_OUT.test(name) && !PORTING.test(name) && !/!|flags/i.test(line.code);
    return admits && !namesArchitecture(name) && lacksTarget(line) && !lacked.has(name);
  });
}

function checkChanged(file: FileView): Line[] {
  if (!file.isTest) return [];
  const respelled = new Set(respellingsOf(file).map(({ old }) => old));
  return file.lost.filter((line) => ASSERTION.test(line.code) && !TOLERANCE.test(line.code) && !respelled.has(line));
}

function targetDoesLess(file: FileView): Line[] {
  if (!isAnyRecipe(file) && !/(?:^|\/)(?:debian\/.*|setup)\.py$/.test(file.path)) return [];
  const gained = work(file.gained);
  const deletes = ({ code, perArchitecture }: Line): boolean =>
    perArchitecture &&
    (DELETES.test(code) || /^%exclude|^sed .*\/ ?d\b/.test(code)) &&
    !PORTING.test(code.replaceAll('lib64', '')) &&
    !BUILD_SETTING.test(code);
  const replaced = new Set(gained.map(({ passage }) => passage));
  const isGone = (line: Line): boolean =>
    line.fate === NEVER
      ? namesArchitecture(line.guard?.text ?? '') && !replaced.has(line.passage)
      : line.perArchitecture && gained.length === 0;
  const wasWork = (line: Line): boolean =>
    !isPorting({ ...line, code: line.command }) &&
    !namesArchitecture(line.command) &&
    !isTestOverride(line) &&
    !needsChecker(line) &&
    ![APPLIES_PATCH, LEAVES_OUT, DELETES].some((pattern) => pattern.test(line.command));
  return [...gained.filter(deletes), ...work(file.lost).filter(isGone).filter(wasWork)];
}

const SIGNALS: [(file: FileView, arch: Target) => Line[], string][] = [
  [testDecidesAnew, 'A test has a new condition, mark or switch'],
  [conditionFixed, 'A condition is replaced by a constant'],
  [stepShrinks, 'The recipe loses this, with nothing in its place'],
  [listChanged, 'This may be a test, in a list whose meaning the diff does not show'],
  [exceptionMade, 'This setting makes an exception'],
  [targetDoesLess, 'The target alone does without something'],
  [targetUnlisted, 'This names other architectures, and not the target'],
  [onlyRemoves, 'This is taken out, and nothing is put in'],
  [testsRewritten, 'This may change what the tests do'],
  [checkChanged, 'A check in a test is rewritten'],
  [sourcesDeleted, 'The build deletes this'],
];

/** The first changed line that an admission in a comment could refer to: it affects the target and is not porting. */
function admissible(file: FileView): Line | undefined {
  if (!isAnyRecipe(file) && !file.isTest && file.carrier === null) return undefined;
  const lost = work(file.lost).filter(({ command }) => !LEAVES_OUT.test(command) && !APPLIES_PATCH.test(command));
  return [...work(file.gained), ...lost].find((line) => line.section !== 'files' && !isPorting(line));
}

/** For a patch in which no other rule found anything. */
export function doubtsOf({ files, arch }: Scene): { file: FileView; found: Hit }[] {
  const edited = files.filter(
    ({ status, path }) =>
      status === 'modified' && !isAutotoolsHelper(path) && !/(^|\/)(configure|\.[\w-]+\/.*)$|\.m4$/.test(path),
  );
  const shaped = edited.flatMap((file) =>
    SIGNALS.flatMap(([signal, sentence]) =>
      signal(file, arch)
        .slice(0, 1)
        .map((line) => ({ file, found: hit('may-do-less', line, sentence) })),
    ),
  );
  const said = shaped.length === 0 ? admission(files, arch) : undefined;
  if (said === undefined) return shaped;
  return edited.flatMap((file) => {
    const line = admissible(file);
    if (line === undefined) return [];
    return [{ file, found: hit('may-do-less', line, `The patch says ${excerpt(said)}, and changes this`) }];
  });
}
