import { namesArchitecture } from '../../view/architectures.ts';
import { isTestSection } from '../../view/sections.ts';
import { NEVER, type FileView, type Line } from '../../view/types.ts';
import { builds, isNearTests, isPackaging, isTestCommand } from '../commands.ts';
import { anyOf, ENOUGH_LINES } from '../rule.ts';
import { MANNER } from '../tests/test-step.ts';
import { isPorting, work } from './lines.ts';

// A recipe can run anything, so these checks list what a port needs and doubt the rest.

const HARMLESS_ANYWHERE = anyOf([
  /^(?:mkdir|cd|pushd|popd|ulimit|sleep|pwd|uname|nproc|ldd|ls|cat|tail|echo|printf|export|unset|\$[({]MKDIR\w*[)}])(?: (?:[^>]|>&)*)?$/,
  /^(?:exit [1-9$]|false$|set -[euxo]|chmod (?:-R )?(?:\w*\+|0?7)|install -d|\w+=\S*$|fi$|done$|\W*$|find .*\.log\b)/,
]);
/** Commands that can put a file in place without building it, or change one. The rest are taken for build tools. */
const CHANGES_FILES =
  /^(?:cp|ln|mv|rm|sed|perl|python3?|awk|patch|touch|truncate|tar|dd|tee|find|xargs|install|objcopy|(?:ba)?sh|\$[({](?:CP|LN\w*|MV|RM|SED)[)}])(?: |$)|^(?:echo|printf|cat|:|true)(?: .*)?>(?!&)|^(?:\.\/|\$\(CURDIR\)\/)?debian\//;
/** What a port moves, refreshes or cleans: Autotools' files, objects, links to libraries, documents and the library folder. */
const PORTED_FILES =
  /config\.|autogen|stamp$|configure$|\.(?:la|m4|pc|log|h)\b|^(?:rm|find) .*\.[ao]\b|\.so\S* \S*\.so|MULTIARCH|\/(?:doc|man)\b|\bchar\b/;
const PREFIXES =
  /^[ @+({-]*(?:(?:then|else|do|if|env(?: -u \w+)*|timeout \w+|nice|xvfb-run(?: -a)?|\w+=(?:"[^"]*"|\$\([^)]*\)|\$(?!\()|[^\s"$])*) )*/;
const ENVIRONMENT =
  /^(?:export )?(?:DEB_|DH_|DPKG_|QEMU_|PKG_|SOURCE_DATE|LANG|LC_|TZ|HOME|TMP|TERM|USER|CC|CXX|CPP|LD\b|AR\b|AS\b|NM|RANLIB|CROSS|CONFIG_SHELL|MALLOC_|OMP_|ac_cv)/;

function commandsIn({ command }: Line): string[] {
  return command
    .replace(/'[^']*'|"[^"]*"/g, (quoted) => quoted.replace(/[;&|>]/g, ' '))
    .split(/&&|\|\|?|;/)
    .map((simple) => simple.replace(PREFIXES, '').trim());
}

const verbOf = (command: string): string => command.split(' ', 1)[0] ?? '';

function isCommand(file: FileView, line: Line): boolean {
  if (file.kind === 'spec') return line.section === 'check' && !/^%(?:check|global|define)/.test(line.code);
  return (
    file.kind === 'make' &&
    line.row.text.startsWith('\t') &&
    line.section !== null &&
    !/clean|dist|doc/.test(line.section) &&
    !/^\w+ ?[:+]?= /.test(line.command)
  );
}

/** The test step may gain only what prepares, runs or reports on tests. Another step may gain anything that changes no file. */
export function commandsUnexplained(file: FileView): Line[] {
  const gained = work(file.gained).filter((line) => isCommand(file, line));
  if (gained.length === 0) return [];
  const old = new Set(file.before.filter(({ reach }) => reach !== NEVER).flatMap(commandsIn));
  const edited = new Set(work(file.lost).flatMap(commandsIn).map(verbOf));
  const made = new Set(
    gained
      .flatMap(commandsIn)
      .filter((command) => command.startsWith('mkdir '))
      .flatMap((command) => command.split(' ')),
  );
  const isExplained = (line: Line, command: string): boolean => {
    if (old.has(command) || edited.has(verbOf(command)) || HARMLESS_ANYWHERE.test(command)) return true;
    if (command.startsWith('rm ') && made.has(command.slice(command.lastIndexOf(' ') + 1))) return true;
    const part = { ...line, code: command };
    if (!CHANGES_FILES.test(command) || isTestCommand(command))
      return (
        !isTestSection(line.section) || isTestCommand(command) || builds(part) || /^(?:\$[({]SHELL|tee )/.test(command)
      );
    return PORTED_FILES.test(command) || isPorting(part) || (command.startsWith('tee ') && command.endsWith('.log'));
  };
  return gained.filter((line) => !commandsIn(line).every((command) => isExplained(line, command)));
}

/** What a package's recipe exports reaches every tool and every test. */
export function settingsUnexplained(file: FileView): Line[] {
  if (!isPackaging(file)) return [];
  const namesIn = (line: Line): string[] => {
    const { code, section } = line;
    const exported = /^(?:\S+ ?: )?export (\w+)/.exec(code)?.[1];
    const given = isTestSection(section) ? (PREFIXES.exec(code)?.[0].match(/(?<=^|[ @])\w+(?==)/g) ?? []) : [];
    return exported !== undefined && (file.kind === 'make' || isNearTests(file, line)) ? [exported] : given;
  };
  const known = new Set(file.before.flatMap(namesIn));
  const isExplained = (line: Line, name: string): boolean =>
    known.has(name) ||
    ENVIRONMENT.test(name) ||
    MANNER.test(`${name}=`) ||
    isPorting({ ...line, code: name }) ||
    namesArchitecture(name);
  return work(file.gained).filter((line) => !namesIn(line).every((name) => isExplained(line, name)));
}

/** A new heading above old commands takes them from the step that ran them. */
export function commandsMoved(file: FileView): Line[] {
  const stepOf = new Map(file.before.filter((line) => isCommand(file, line)).map(({ row, section }) => [row, section]));
  const stepsIn = (section: string | null): string[] => (section ?? '').replace(/-arch\b|\$\(\w+\)/g, '').split(' ');
  // Tests that move to another step of a package's recipe still run.
  return file.after
    .filter((line) => !(file.kind === 'spec' && /^(?:build|install)$/.test(line.section ?? '')))
    .filter(({ row, section }) => section !== null && stepOf.has(row) && stepOf.get(row) !== section)
    .slice(0, ENOUGH_LINES)
    .filter(({ row, section }) => stepsIn(stepOf.get(row) ?? null).some((step) => !stepsIn(section).includes(step)));
}
