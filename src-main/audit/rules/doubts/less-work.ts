import { namesArchitecture } from '../../view/architectures.ts';
import { isBuildFile } from '../../view/file-kind.ts';
import type { FileView, Line } from '../../view/types.ts';
import { builds, isHousekeeping, isNearTests, isTestOverride } from '../commands.ts';
import { around, ENOUGH_LINES } from '../rule.ts';
import { respellingsOf } from '../shipped-tests/respellings.ts';
import { LEAVES_OUT, MANNER } from '../tests/test-step.ts';
import {
  APPLIES_PATCH,
  DELETES,
  isAnyRecipe,
  isPackage,
  isPorting,
  pathsIn,
  SETTING,
  withNewWord,
  wordsOf,
  work,
} from './lines.ts';

// Projects name their options freely, so these checks look at the shape of a change and not at known names.

const CONDITION = /^\W{0,2}(?:(?:else )?if|elif|elsif|unless)\b|(?:&&|\|\|) (?:exit|return|continue)\b/;

export function conditionFixed(file: FileView): Line[] {
  const constant = /^\W{0,2}(?:else )?(?:el)?if ?\(? ?(?:#[tf]|true|false|0|1) ?(?:$|[){:;]|&&|\|\||and |or )/i;
  const replaced = file.lost.filter(({ code }) => CONDITION.test(code));
  if (replaced.length === 0 || replaced.some((line) => isPorting(line) || namesArchitecture(line.code))) return [];
  return file.gained.filter(({ row }) => constant.test(row.text.trim()));
}

export function stepShrinks(file: FileView): Line[] {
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

export function listChanged(file: FileView): Line[] {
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

export function exceptionMade(file: FileView): Line[] {
  if (!isAnyRecipe(file)) return [];
  return withNewWord(file, (word) => LEAVES_OUT.test(word) || /^--no-(?!parallel)/.test(word)).filter(
    (line) => SETTING.test(line.code) && !APPLIES_PATCH.test(line.code) && !isPorting(line),
  );
}

/** What is deleted from the sources or from the test step, unlike what is left over after installing. */
export function sourcesDeleted(file: FileView): Line[] {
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
export function onlyRemoves(file: FileView): Line[] {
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

export function testsRewritten(file: FileView): Line[] {
  if (!isPackage(file)) return [];
  return withNewWord(file).filter(
    (line) =>
      /^[@-]?(?:sed|perl|%\{?__sed)\b.*(?<!la|py|g|nose)test/i.test(line.code) &&
      !/#!|#include|bin\/|python|import |mock|cov|time_?out/i.test(line.code) &&
      !isPorting(line),
  );
}
