import { namesArchitecture } from '../../view/architectures.ts';
import { isBuildFile } from '../../view/file-kind.ts';
import { rewritesOf } from '../../view/rewrites.ts';
import { isTestSection } from '../../view/sections.ts';
import { MAYBE, type FileView, type Line } from '../../view/types.ts';
import { PORTING } from '../build/porting.ts';
import { builds, isPackaging } from '../commands.ts';
import { anyOf, ENOUGH_LINES, hit, introduced, type Rule } from '../rule.ts';

const INSTALLS = /^[@-]?(?:install|cp|\$[({](?:INSTALL\w*|CP)[)}]) .*DESTDIR|^install(?:_headers)? ?\(/;
const IF_BUILT = /^@?(?:if )?(?:\[|test) !? ?-[fex] /;
const NO_PRODUCT = /(?<![a-z])(?:docs?|html|man\d?|clean|stamp|config\w*|depend\w*|patch|examples?)(?![a-z])/i;

/** Names, without variables, options and folders. */
function namesIn(text: string): string[] {
  return (
    text.replace(/\$[({][^)}]*[)}]|(?<=^| )-\S+|(?<![\w.*-])[\w.*-]*\//g, ' ').match(/[a-z][\w.+-]*/g) ?? []
  ).filter((name) => !PORTING.test(name.replace(/-arch$/, '')) && !namesArchitecture(name) && !NO_PRODUCT.test(name));
}

/** What a line has built or installed: sources, the prerequisites of a target that only gathers others, installed files. */
function productsOf(file: FileView, { code, command, section }: Line): string[] {
  if (NO_PRODUCT.test(section ?? '') || /^(?:EXTRA_DIST|\w*CLEANFILES)/.test(command)) return [];
  const gathers = file.kind === 'make' && /^[\w-]+$/.test(section ?? '') && command.startsWith(`${section}:`);
  if (gathers && file.gained.some((line) => line.code.startsWith(`${section}:`) && / all\b/.test(line.code))) return [];
  if (gathers) return namesIn(code.replace(/^[\w-]+:/, '')).filter((name) => !/\.h$/.test(name));
  if (INSTALLS.test(command)) return namesIn(code.replace(/^[@-]?(?:install\w*|cp)/, ''));
  return namesIn(code).filter((name) => /\w\.(?:c|cc|cpp|cxx|l?o)$/.test(name));
}

function productsLost(file: FileView): Line[] {
  const mentioned = (lines: readonly Line[]): Set<string> => new Set(lines.flatMap(({ code }) => namesIn(code)));
  const [known, kept] = [mentioned(file.before), mentioned(file.gained.filter(({ code }) => !IF_BUILT.test(code)))];
  // A product that gives way to a new one, such as a portable source, is replaced and not lost.
  const replaced = file.gained.some((line) => productsOf(file, line).some((name) => !known.has(name)));
  if (
    replaced ||
    file.gained.some(({ code }) => /^dh \$@|(?:generic|portable|arm64|aarch64|riscv\d*)\w*\.[co]\b/.test(code))
  )
    return [];
  return file.lost
    .slice(0, ENOUGH_LINES)
    .filter(({ fate }) => fate !== MAYBE)
    .filter((line) => productsOf(file, line).some((name) => !kept.has(name)));
}

/** The recipe's `make` is given other targets than it was. */
function targetsChosen(file: FileView): Line[] {
  const targetsOf = ({ code }: Line): string[] =>
    (/(?:\bmake|MAKE[)}]|dh_auto_(?:build|install) --) ([^;&|]*)/.exec(code)?.[1] ?? '')
      .replace(/"[^"]*"|'[^']*'|\$\([^)]*\)|-[CfjI] \S+/g, '_')
      .split(' ')
      .filter((word) => /^[a-z][\w.-]*$/.test(word) && !/^(?:all|install|clean)$/.test(word));
  const known = new Set(file.before.flatMap(targetsOf));
  const chooses = (line: Line): boolean =>
    !isTestSection(line.section) && targetsOf(line).some((name) => !known.has(name) && !namesArchitecture(name));
  const isOnlyCommand = (line: Line): boolean =>
    line.section?.startsWith('override_dh_auto_') === true &&
    file.after.filter((other) => other.section === line.section && builds(other)).length === 1;
  return [
    ...rewritesOf(file).flatMap(({ old, line }) => (builds(old) ? [line] : [])),
    ...file.gained.slice(0, 200).filter(isOnlyCommand),
  ].filter(chooses);
}

const LEAVES_OUT_PRODUCTS = anyOf([
  /\bEXCLUDE_FROM_ALL\b|\bbuild_by_default ?: ?false|auto[-_]features=disabled/,
  /(?:\bmake|MAKE[)}]|dh_auto_\w+ --) (?:[^;&|]{0,300} )?(?:-o |--(?:old-file|assume-old)|(?:SUBDIRS|\w+_PROGRAMS)=)/,
]);

/** A program, a library or a source is no longer built or installed. */
export const productsDropped: Rule = (file) => {
  if (file.status !== 'modified' || file.isTest || !(isBuildFile(file.kind) || isPackaging(file))) return [];
  const isInstalled = ({ code }: Line): boolean => /\binstall ?: ?true/.test(code);
  const uninstalled = file.lost.filter(isInstalled).slice(file.gained.filter(isInstalled).length);
  return [
    ...(isBuildFile(file.kind) ? productsLost(file) : []),
    ...(isPackaging(file) ? targetsChosen(file) : []),
    ...introduced(file, LEAVES_OUT_PRODUCTS, ({ code }) => !PORTING.test(code)),
    ...uninstalled,
  ].map((line) => hit('feature-disabled', line, 'Something may no longer be built or installed'));
};
