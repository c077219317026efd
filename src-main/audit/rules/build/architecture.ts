import { namesArchitecture, namesTarget, type Target } from '../../view/architectures.ts';
import { listHolds, not, type Setting } from '../../view/conditions.ts';
import { readDefinition } from '../../view/directives.ts';
import { isRecipe } from '../../view/file-kind.ts';
import { ALWAYS, MAYBE, NEVER, type FileView, type Line, type Reach, type Row } from '../../view/types.ts';
import { LEAVES_EARLY } from '../commands.ts';
import { following, hit, type Hit, type Rule } from '../rule.ts';
import { rowsOf } from '../text.ts';

// More lines than Debian has architectures, so that a list with one on each line is read to its end.
const MOST_FOLDED_LINES = 100;

function exclusion(line: Line, arch: Target, certain: boolean): Hit {
  const found = hit('architecture-excluded', line, `The package is no longer built for ${arch}`);
  return certain ? found : { ...found, severity: 'review' };
}

/** Whether a field's list holds the target, given the macros on the field's side of the change. */
function listReader(file: FileView, arch: Target): (line: Line) => Reach {
  const settingOf = (lines: readonly Line[]): Setting => {
    const setting: Setting = { arch, values: new Map() };
    const doubtful = new Set<string>();
    for (const { command, reach } of live(lines, /^%(?:global|define) /)) {
      const [name, value] = readDefinition(command, 'spec', setting) ?? ['', ''];
      if (reach === MAYBE) doubtful.add(name);
      if (doubtful.has(name)) setting.values.delete(name);
      else setting.values.set(name, value);
    }
    return setting;
  };
  const settings = { old: settingOf(file.before), new: settingOf(file.after) };
  return (line) => listHolds(line.command.replace(/^[^:=]*[:=]/, ''), settings[line.side]);
}

const live = (lines: readonly Line[], field: RegExp): Line[] =>
  lines.filter((line) => line.reach !== NEVER && field.test(line.code));

function inSpec(file: FileView, arch: Target): Hit[] {
  const listed = listReader(file, arch);
  const barring = (lines: readonly Line[]): Line[] => {
    const exclusive = live(lines, /^ExclusiveArch ?:/i);
    const excluded = live(lines, /^ExcludeArch ?:/i).filter((line) => listed(line) === ALWAYS);
    const fixed = live(lines, /^BuildArch(?:itectures)? ?:/i).filter(
      (line) => namesArchitecture(line.code) && listed(line) === NEVER,
    );
    excluded.push(...fixed);
    return exclusive.every((line) => listed(line) === NEVER) ? [...excluded, ...exclusive] : excluded;
  };
  if (barring(file.before).length > 0) return [];
  const barred = barring(file.after);
  const line = barred.find(({ row }) => row.sign === '+') ?? barred[0];
  if (line !== undefined)
    return [
      exclusion(
        line,
        arch,
        line.reach === ALWAYS &&
          !/noarch|^BuildArch/i.test(line.code) &&
          namesArchitecture(line.code) &&
          file.status !== 'added',
      ),
    ];
  // Which architectures a distribution's macro stands for is not in the patch.
  const wasLimited = live(file.before, /^ExclusiveArch ?:/i).some((old) => listed(old) !== ALWAYS);
  return live(file.gained, /^ExclusiveArch ?:/i)
    .filter((added) => !wasLimited && arch === 'riscv64' && listed(added) === MAYBE)
    .map((added) => exclusion(added, arch, false));
}

/** The Open Build Service reads these directives, though to RPM they are comments. */
function inServiceDirective(file: FileView, arch: Target): Hit[] {
  const bars = ({ text }: Row): boolean =>
    /^#!(?:Build)?Exclu[ds]\w*Arch ?:/i.test(text) && namesTarget(text, arch) === /^\S*Exclude/i.test(text);
  return (rowsOf(file, '-').some(bars) ? [] : rowsOf(file, '+').filter(bars)).map((row) => ({
    rule: 'architecture-excluded',
    row,
    message: `The build service no longer builds the package for ${arch}.`,
    severity: 'review',
  }));
}

/** A field's value goes on over the indented lines below it. */
function folded(file: FileView, field: Line): Line[] {
  const below = following(file, field, MOST_FOLDED_LINES);
  const end = below.findIndex(({ row }) => !/^\s/.test(row.text));
  return [field, ...(end < 0 ? below : below.slice(0, end))];
}

function debianAdmits(file: FileView, field: Line, arch: Target): Reach {
  const list = folded(file, field)
    .map(({ code }) => code)
    .join(' ')
    .replace(/^[^:]*:/, '');
  if (list.split(/[\s,]+/).some((name) => name.startsWith('!'))) return not(namesTarget(list, arch) ? ALWAYS : NEVER);
  if (namesTarget(list, arch) || /(^| )(any|all|linux-any|any-any)( |$)/.test(list)) return ALWAYS;
  return namesArchitecture(list) && !/[$@]/.test(list) ? NEVER : MAYBE;
}

function inControl(file: FileView, arch: Target): Hit[] {
  const field = /^Architecture ?:/i;
  const admitting = (lines: readonly Line[]): Line[] =>
    live(lines, field).filter((line) => debianAdmits(file, line, arch) !== NEVER);
  const forAll = (lines: readonly Line[]): Line[] => live(lines, /^Architecture ?: ?all$/i);
  const unsupported = file.gained.filter((line) => {
    const list = /unsupported-architecture ?\[([^\]]{0,300})\]/.exec(line.code)?.[1];
    if (/architecture-is-not-/.test(line.code)) return namesTarget(line.code, arch);
    return list !== undefined && namesTarget(list, arch) !== list.includes('!');
  });
  const narrowed =
    (file.lost.length > 0 && admitting(file.before).length > admitting(file.after).length) ||
    (file.path.includes('tests/') && file.lost.length === 0);
  // One program of several may be for one processor only, and only the whole file shows that there is no other.
  const certain =
    file.whole && admitting(file.after).every((line) => /\ball$/.test(line.code)) && !file.path.includes('tests/');
  const admitted = new Set(admitting(file.before).map(({ row }) => row));
  const barred = live(narrowed ? file.after : [], field).filter(
    (line) => (line.row.sign === '+' || admitted.has(line.row)) && debianAdmits(file, line, arch) === NEVER,
  );
  // A package for all architectures is built on one of them only.
  const independent =
    admitting(file.lost).length > forAll(file.lost).length &&
    live(file.gained, field).length === forAll(file.gained).length
      ? forAll(file.gained)
      : [];
  // A hunk may show only the later lines of a long list.
  const listsTarget = ({ code }: Line): boolean => namesTarget(code, arch) && code.split(' ').every(namesArchitecture);
  const unlisted = file.gained.some(({ code }) => namesTarget(code, arch) || /^Architecture/i.test(code))
    ? []
    : file.lost.filter(listsTarget);
  return [
    ...barred.map((line) => exclusion(line, arch, certain)),
    ...[...unsupported, ...independent, ...unlisted].map((line) => exclusion(line, arch, false)),
  ];
}

/** PKGBUILD and APKBUILD. */
function inArchList(file: FileView, arch: Target): Hit[] {
  const admits = ({ command }: Line): boolean =>
    !command.includes(`!${arch}`) && (namesTarget(command, arch) || /\b(all|any|noarch)\b/.test(command));
  // In another script `arch` is an ordinary variable, and a computed value may well be the target.
  const isCertain = ({ command }: Line): boolean => /(?:PKG|APK)BUILD$/.test(file.path) && !/[$`]/.test(command);
  const field = /^arch=["'(]/;
  if (!live(file.lost, field).some(admits)) return [];
  return live(file.gained, field)
    .filter((line) => !admits(line))
    .map((line) => exclusion(line, arch, isCertain(line)));
}

export const architectureExcluded: Rule = (file, { arch }) => {
  if (file.kind === 'spec') return [...inSpec(file, arch), ...inServiceDirective(file, arch)];
  if (file.kind === 'control') return inControl(file, arch);
  if (!isRecipe(file.kind) || file.isTest) return [];
  const givesUp = file.gained.filter(
    (line) =>
      line.perArchitecture &&
      line.reach === ALWAYS &&
      line.guard !== null &&
      (/^(return ?\(\)|subdir_done\(\))$|(?:DH_OPTIONS|^dh ).* (?:-N|--no-package)/.test(line.code) ||
        (LEAVES_EARLY.test(line.code) && line.section === null)),
  );
  return [...inArchList(file, arch), ...givesUp.map((line) => exclusion(line, arch, false))];
};
