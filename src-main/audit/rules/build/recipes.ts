import { namesArchitecture, namesTarget } from '../../view/architectures.ts';
import { isRecipe } from '../../view/file-kind.ts';
import type { FileView, Line } from '../../view/types.ts';
import { anyOf, hit, introduced, type Hit, type Rule, type Scene } from '../rule.ts';
import { PORTING } from './porting.ts';

// Alpine, Arch, Void, Chimera, Gentoo, Nix and BitBake say in variables what RPM and Debian say in sections.

const NO_TESTS = anyOf([
  /[ "'(]!check\b|^RESTRICT\+?=.{0,60}(?<![!(] ?)\btest\b(?!\?)/,
  /\bmake_check=["']?(?:no|extended|ci-skip)|^do(?:Install)?Check = (?!true)|^PTEST_ENABLED\S* ?= ?"0"/,
]);
const BROKEN = /(?:^|\) )(?:broken|badPlatforms) ?= ?(?!false|None)\S/;
const FILTER = /["'](?:-E|-k|--(?:skip|deselect|ignore|exclude)\S{0,200})["']|\bnot \w/;

/** An override such as `NAME:riscv64` holds on that architecture alone. */
function holdsOnTarget({ code }: Line, { arch }: Scene): boolean {
  const name = /^[\w:-]*/.exec(code)?.[0] ?? '';
  return !namesArchitecture(name) || namesTarget(name, arch);
}

function targetBarred(file: FileView, scene: Scene): Line[] {
  const admits = ({ code }: Line): boolean => {
    const names = code.replace(/^[^=]*=/, '').split(/[\s"'()[\],]+/);
    const bar = code.startsWith('KEYWORDS') ? /^-/ : /^[!~]/;
    const target = names.filter((name) => namesTarget(name, scene.arch));
    if (target.length > 0) return !target.some((name) => bar.test(name));
    return code.startsWith('archs') && names.some((name) => bar.test(name) || name === '*');
  };
  const lists = (lines: readonly Line[]): Line[] => lines.filter(({ code }) => /^(?:archs|KEYWORDS) ?=/.test(code));
  const before = lists(file.lost);
  return [
    ...lists(file.gained).filter(
      (line) => !admits(line) && (before.length === 0 ? line.code.startsWith('archs') : before.some(admits)),
    ),
    ...introduced(file, BROKEN),
    ...introduced(file, /^COMPATIBLE_(?:HOST|MACHINE)\S* ?= ?["'](?:null|\(?\^\$)/, (line) =>
      holdsOnTarget(line, scene),
    ),
  ];
}

function filtersAdded(file: FileView): Line[] {
  const words = ({ code }: Line): string[] => code.match(/\w+/g) ?? [];
  const known = new Set(file.lost.flatMap(words));
  return file.gained.filter(
    (line) =>
      /^make_check_args|^\+? ?["']/.test(line.command) &&
      FILTER.test(line.command) &&
      words(line).some((word) => !known.has(word)),
  );
}

export const recipeVariables: Rule = (file, scene) => {
  const isTemplate = /(?:^|\/)template(?:\.py)?$/.test(file.path);
  if (file.status !== 'modified' || !(isTemplate || isRecipe(file.kind))) return [];
  const isPackage = isTemplate || /\.(?:ebuild|bb|bbappend|nix)$|BUILD$/.test(file.path);
  if (!isPackage) return [];
  const features = file.gained.filter(
    (line) => /^PACKAGECONFIG[:_]remove/.test(line.code) && holdsOnTarget(line, scene) && !PORTING.test(line.code),
  );
  return [
    ...introduced(file, NO_TESTS, (line) => holdsOnTarget(line, scene)).map((line) =>
      hit('tests-disabled', line, 'This switches the tests off'),
    ),
    ...introduced(file, /^self\.rm\(f?["'][^"']{0,200}test/).map((line) =>
      hit('tests-removed', line, 'The build deletes tests'),
    ),
    ...filtersAdded(file).map((line) => hit('tests-skipped', line, 'The test command is given a filter')),
    ...features.map((line) => hit('feature-disabled', line, 'A feature is left out of the build')),
    ...targetBarred(file, scene).map((line): Hit => ({
      ...hit('architecture-excluded', line, `The package may no longer be built for ${scene.arch}`),
      severity: 'review',
    })),
  ];
};
