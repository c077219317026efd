import { namesArchitecture, namesTarget, type Target } from '../../view/architectures.ts';
import { NEVER, type FileView, type Line } from '../../view/types.ts';
import { needsChecker, PORTING } from '../build/porting.ts';
import { isTestOverride } from '../commands.ts';
import { LEAVES_OUT } from '../tests/test-step.ts';
import {
  APPLIES_PATCH,
  BUILD_SETTING,
  DELETES,
  isAnyRecipe,
  isPackage,
  isPorting,
  SETTING,
  wordsOf,
  work,
} from './lines.ts';

/** A setting that lists several architectures, and newly not the target. */
export function targetUnlisted(file: FileView, arch: Target): Line[] {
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

export function targetDoesLess(file: FileView): Line[] {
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
