import { isBuildFile } from '../../view/file-kind.ts';
import { rewritesOf } from '../../view/rewrites.ts';
import type { FileView, Line } from '../../view/types.ts';
import { PORTING } from '../build/porting.ts';
import { anyOf, ENOUGH_LINES, hit, type Rule } from '../rule.ts';
import { HOW_BUILT, isEntry } from './tests-rewired.ts';

const ADDS = anyOf([
  /^(?:add_(?:test|executable|library|definitions)|test|executable|message|check_\w+|set_target_properties) ?\(/,
  /^list ?\(APPEND |^\w+ ?\+=|^\w+_SOURCES|^\w*CLEANFILES|^EXTRA_DIST|^set_property ?\(TARGET /,
  /WORKING_DIRECTORY|RUN_SERIAL|^(?:workdir|priority) ?:|^end/,
]);
/** CMake and Automake read such variables without being told to. */
const READ_BY_TOOLS = /^(?:CMAKE|CTEST|AM)_|LOG_|TEST/;

function definesTests({ kind, isTest }: FileView, { command, row }: Line): boolean {
  return kind === 'make' ? isTest && !row.text.startsWith('\t') : isTest || /^set_tests_|^add_test_setup/.test(command);
}

/** A new line among the tests' definitions may say how they are built, or add a test. Any other is questioned. */
export const definitionsAdded: Rule = (file) => {
  if (!isBuildFile(file.kind) || file.status !== 'modified' || file.path.endsWith('Makefile.in')) return [];
  const gained = file.gained.slice(0, ENOUGH_LINES).filter((line) => line.row.sign === '+' && definesTests(file, line));
  if (gained.length === 0) return [];
  const rewritten = new Set(rewritesOf(file).map(({ line }) => line));
  const known = new Set(file.before.flatMap(({ code }) => code.match(/\w+/g) ?? []));
  const begun = new Set(gained.filter(({ code, command }) => command.startsWith(code)).map(({ command }) => command));
  const isHarmless = (line: Line): boolean => {
    const { code, command } = line;
    // A new option of one of Meson's old calls is judged without the call's other options.
    if (file.kind === 'meson' && /^\w+ ?:/.test(code) && !begun.has(command))
      return HOW_BUILT.test(code) || ADDS.test(code);
    const variable = /^(?:set ?\( ?(?=\w)|(?=\w+ ?[:?]?=))(\w+)/.exec(command)?.[1];
    const losesNothing =
      variable !== undefined &&
      (known.has(variable) ? command.includes(`\${${variable}}`) : !READ_BY_TOOLS.test(variable));
    const addsPrerequisite = file.kind === 'make' && /^[^=]+: \w/.test(command);
    return losesNothing || addsPrerequisite || isEntry(line) || HOW_BUILT.test(command) || ADDS.test(command);
  };
  return gained
    .filter((line) => !line.directive && /\w/.test(line.code) && !rewritten.has(line))
    .filter((line) => !PORTING.test(line.code) && !isHarmless(line))
    .map((line) => hit('step-redirected', line, 'This may change which tests run, or what they do'));
};
