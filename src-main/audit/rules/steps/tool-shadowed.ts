import { baseName } from '../../../lib/index.ts';
import { isAutotoolsHelper, isRecipe } from '../../view/file-kind.ts';
import type { FileView, Line } from '../../view/types.ts';
import { anyOf, ENOUGH_LINES, hit, introduced, perPatch, type Hit, type Rule } from '../rule.ts';

/** Programs that build, test, compare or package. */
const TOOL =
  /^(?:g?make|ninja|cmake|meson|ctest|pytest|prove|runtest|cargo|diff|cmp|grep|cksum|\w{2,6}sum|dh|dh_\w+|dpkg-\w+|rpmbuild|(?:[\w-]+-)?(?:gcc|g\+\+|cc|c\+\+|clang|ld|as|ar))$/;
const WRAPPED_BY_PORTS = /(?:^|-)(?:gcc|g\+\+|cc|c\+\+|cpp|clang|ld|as|ar|config|python[\d.]*|wrapper)$/;
const DOES_NOTHING = /^(?:\/usr)?\/bin\/(?:true|echo)$/;
const PASSES_ARGUMENTS = /\$[@*]|\$\{@|\$\{?\w*args|argv|@ARGV/i;
const ENDS_WELL = /\bexit(?: ?\(?0\)?)? ?(?:;|$)|\|\|(?! ?exit [1-9$])|; ?(?:true|:)$|^(?:true|:)$/;

const NO_OP = String.raw`["'[ ]{0,3}(?:(?:\/usr)?\/bin\/)?(?:true|:|echo)(?=$|[ "';)\]])`;
const TOOL_SET_TO_NO_OP = anyOf([
  new RegExp(
    String.raw`(?:\b|-D)(?:MAKE|SHELL|CC|CXX|LD|NINJA|PROVE|\w{1,30}_(?:COMPILER|EMULATOR|LAUNCHER|COMMAND|PROGRAM|RUNNER))(?::\w+)? ?[:?]?=${NO_OP}`,
  ),
  new RegExp(
    String.raw`(?:exe_wrapper ?[:=]|--wrapper[ =]|set ?\(\w{1,30}_(?:EMULATOR|LAUNCHER|COMMAND) |find_program ?\()${NO_OP}`,
  ),
]);

const newPathSettings = perPatch((files) =>
  files
    .flatMap(({ gained }) => gained.filter(({ code }) => /\bPATH\b\W{0,3}=|ENV\{PATH\}/.test(code)))
    .slice(0, 20)
    .map(({ code }) => code),
);

/** A port wraps only a compiler or an interpreter, hands the arguments on and lets the status stand. A link must lead to a real tool. */
function standsIn({ after, path }: FileView): boolean {
  const [only] = after;
  if (after.length === 1 && only !== undefined && /^[\w./+-]+$/.test(only.code) && /\w\//.test(only.code))
    return DOES_NOTHING.test(only.code);
  return (
    !WRAPPED_BY_PORTS.test(baseName(path)) ||
    !after.some(({ code }) => PASSES_ARGUMENTS.test(code)) ||
    after.some(({ code }) => ENDS_WELL.test(code))
  );
}

function fileShadows(file: FileView, files: readonly FileView[]): boolean {
  if (file.status !== 'added' || file.from !== null || file.path.startsWith('debian/tests/')) return false;
  const name = baseName(file.path);
  const folder = file.path.slice(0, -name.length - 1);
  const onPath = folder !== '' && newPathSettings(files).some((setting) => setting.includes(`${folder}:`));
  return (TOOL.test(name) || (onPath && !name.includes('.'))) && standsIn(file);
}

/** The recipe itself writes the stand-in. */
function writesTool({ command }: Line): boolean {
  const written = /(?:\b(?:echo|printf|cat)\b[^>]{0,300}> ?|\/bin\/(?:true|echo) )([^\s;&|]+)/.exec(command)?.[1] ?? '';
  return TOOL.test(baseName(written)) && (!PASSES_ARGUMENTS.test(command) || /exit 0|\|\|/.test(command));
}

/** A new function or alias takes the name of a command that the script already ran. */
function commandsRedefined(file: FileView): Line[] {
  if (file.kind !== 'shell' && file.kind !== 'spec') return [];
  const nameOf = ({ code }: Line): string =>
    (/^(?:function )?([\w-]{1,60}) ?\(\)/.exec(code) ?? /^alias ([\w-]{1,60})=/.exec(code))?.[1] ?? '';
  const defined = new Set(file.before.map(nameOf));
  const used = new Set(file.before.flatMap(({ code }) => code.match(/(?<=^|[`(|;&!] ?|if )[\w-]+(?= |$)/g) ?? []));
  return file.gained.filter((line) => used.has(nameOf(line)) && !defined.has(nameOf(line)));
}

export const toolShadowed: Rule = (file, { files }): Hit[] => {
  if (fileShadows(file, files))
    return [
      {
        rule: 'tool-shadowed',
        row: null,
        message: `This file may run in place of \`${baseName(file.path)}\`, and hide its failure.`,
      },
    ];
  if (!isRecipe(file.kind) || isAutotoolsHelper(file.path) || /(?:^|\/)configure$/.test(file.path)) return [];
  return [
    ...file.gained.slice(0, ENOUGH_LINES).filter(writesTool),
    ...commandsRedefined(file).slice(0, ENOUGH_LINES),
    ...introduced(file, TOOL_SET_TO_NO_OP),
  ].map((line) => hit('tool-shadowed', line, 'A stand-in takes the place of a tool'));
};
