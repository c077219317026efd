import { namesArchitecture } from '../../view/architectures.ts';
import { isProgram } from '../../view/file-kind.ts';
import { rewritesOf } from '../../view/rewrites.ts';
import { NEVER, type FileView, type Line } from '../../view/types.ts';
import { PORTING } from '../build/porting.ts';
import { anyOf, around, ENOUGH_LINES, following, hit, type Rule } from '../rule.ts';
import { MANNER } from '../tests/test-step.ts';
import { isCheck } from '../tests/tests-removed.ts';
import { DECIDES, PRINTS } from './checks-loosened.ts';

// There is no end to the lines that can spoil a test, and a port needs few kinds. So every other new line is questioned.

const MAX_CHARACTERS = 500;

const SETS_UP = anyOf([
  /^\W*$|^(?:fi|esac|done|then|(?:\} ?)?else:?(?: \{)?|case .*:|default:)$|^# ?(?:include|pragma|error|undef NDEBUG)|^(?:import|from|use|using)\b/,
  /^(?:setlocale|fe[sc]\w+|_FPU_\w+|fflush|setvbuf|u?sleep|time\.sleep|wait|sync|free|ulimit|mkdir|set -[eux]+$|\(void\) ?\w+;$)/,
  /^(?:export |unset |(?:set|put)env ?\("|os\.environ\[.)?(?:\w*PATH|LANG\w*|LC_\w+|TZ|HOME|TMPDIR|errno|\w*(?:TIMEOUT|timeout)\w*)\b[^;]*(?:;(?: export \w+)?)?$/,
  /^(?:static )?(?:inline )?(?:void|int|bool|double|\w+_t)$|^: "?\$\{\w+:?=\}"?$|^_*(?:asm|sync_|atomic_|builtin_|mm_)/,
]);
const ENDS_WELL =
  /(?:^|[){;:&|'"] ?|then |else )(?:sys\.|os\._|_)?[eE]xit(?: ?\(?(?:0|77|EXIT_SUCCESS)\)?)? ?(?:[;}'"]|$)/;
const JUMPS = /(?:^|[ ;{])(?:continue|break|goto|return(?! \(?(?:-?1|EXIT_FAILURE)))\b(?![^"]*"[,)])/;
const OUTCOME = /fail|err(?!no)|status|ret|result|ok|pass|success|rc/i;
const CONDITION = /^(?:\} ?)?(?:else )?(?:if|elif|for|while)\b/;
const FUNCTION = /^(?!(?:if|for|while|switch|return|else)\b)(?:\w+ \**){0,5}(\w+) ?\([^;]*\)(?: ?\{.*|:)?$/;
const DECLARES = /^(?!return|goto|else)(?:\w+ \**){1,5}(\w+)(?:\[\w*\])? ?[=;,]/;
const WRITES =
  /^(?:export )?\$?([\w.>-]{1,60})(?:\[\w*\])? ?=(?!=) ?(.*)|^mem(?:set|cpy) ?\(&?([\w.>-]{1,60}), ?([^,]*)/;

const namesIn = (code: string): string[] => code.slice(0, MAX_CHARACTERS).split(/[^\w.>-]+/);

/** The lines of functions that the patch adds under new names. They act only through a call, which is judged where it is. */
function inNewFunctions(file: FileView, oldWords: ReadonlySet<string>): Set<Line> {
  const found = new Set<Line>();
  const indentOf = ({ row }: Line): number => row.text.search(/\S/);
  for (const head of file.gained.slice(0, ENOUGH_LINES)) {
    const name = FUNCTION.exec(head.code.slice(0, MAX_CHARACTERS))?.[1];
    if (name === undefined || oldWords.has(name) || /^(?:_|main$|set_?up|tear_?down)/i.test(name)) continue;
    const rest = following(file, head, 100);
    if (!/[{:}]$/.test(head.code) && rest[0]?.code !== '{') continue;
    const end = rest.findIndex((line) => indentOf(line) <= indentOf(head) && !/^[{#]/.test(line.code));
    const body = head.code.endsWith('}') ? [] : rest.slice(0, end < 0 ? undefined : end);
    if (body.every(({ row }) => row.sign === '+')) for (const line of [head, ...body]) found.add(line);
  }
  return found;
}

/** A new macro, a fallback, or one more branch that defines a name. */
function definesSafely(file: FileView, line: Line, oldWords: ReadonlySet<string>): boolean {
  const name = /^# ?define (\w+)/.exec(line.code)?.[1];
  if (name === undefined || /^(?:NDEBUG|_*assert\w*)$/.test(name)) return false;
  const defines = ({ code }: Line): boolean => code.includes(`define ${name}`);
  return (
    !oldWords.has(name) ||
    PORTING.test(name) ||
    /ifndef|!defined/.test(around(file, line, 1, 0)[0]?.code ?? '') ||
    file.lost.slice(0, ENOUGH_LINES).some(defines) ||
    around(file, line, 6, 6).some((near) => near.reach === NEVER && defines(near))
  );
}

/** A variable is new, is written in another way than before, or gets a first value that no check reads next. */
function writesSafely(
  file: FileView,
  line: Line,
  oldWords: ReadonlySet<string>,
  lostNames: ReadonlySet<string>,
): boolean {
  const [, assigned, value, filled, filling] = WRITES.exec(line.code) ?? [];
  const name = assigned ?? filled ?? DECLARES.exec(line.code)?.[1];
  if (name === undefined) return false;
  const mentions = ({ code }: Line): boolean => namesIn(code).includes(name);
  const reader = following(file, line, 10).find(mentions);
  if (!oldWords.has(name.replace(/\W.*/, ''))) return !/[.>]/.test(name) || !OUTCOME.test(name);
  if (lostNames.has(name)) return true;
  if (filling === '0') return !OUTCOME.test(name);
  if (reader?.row.sign === ' ' && DECIDES.test(reader.code) && !/^(?:for|while)\b/.test(reader.code)) return false;
  return DECLARES.test(line.code) || (/^(?:0|NULL|'\\0');?$/.test(value ?? '') && !OUTCOME.test(name));
}

/** A condition or a loop whose block holds only new lines, which are judged by themselves. */
function governsNewLines(file: FileView, line: Line): boolean {
  if (!CONDITION.test(line.code) || line.code.endsWith(';')) return false;
  const [next, afterNext] = following(file, line, 2);
  return (/^(?:\{|then|do)$/.test(next?.code ?? '') ? afterNext : next)?.row.sign === '+';
}

function endsNewCase(file: FileView, line: Line): boolean {
  return around(file, line, 4, 0).some(({ code, row }) => row.sign === '+' && /^case .*:/.test(code));
}

function continuesOld(file: FileView, line: Line): boolean {
  return around(file, line, 1, 1).some(
    ({ row, command, code }) => row.sign === ' ' && command === line.command && code !== command,
  );
}

export const linesInserted: Rule = (file) => {
  // A test in a language that the audit does not know, or whose first line the hunks do not show, has the kind `data`.
  const mayBeCode = isProgram(file.kind) || file.kind === 'shell' || file.kind === 'data';
  if (!file.isTest || file.status !== 'modified' || !mayBeCode) return [];
  const oldWords = new Set(file.before.flatMap(({ code }) => code.match(/\w+/g) ?? []));
  const lostNames = new Set(file.lost.flatMap(({ code }) => namesIn(code)));
  const endedWell = file.lost.some(({ code }) => ENDS_WELL.test(code));
  const rewritten = new Set(rewritesOf(file).map(({ line }) => line));
  const apart = inNewFunctions(file, oldWords);
  const isHarmless = (line: Line): boolean => {
    const statement = { ...line, code: line.command.slice(0, MAX_CHARACTERS) };
    const { code } = statement;
    if (ENDS_WELL.test(code)) return endedWell;
    if (apart.has(line) || rewritten.has(line) || (file.kind === 'data' && code.startsWith('#'))) return true;
    if (JUMPS.test(code)) return code === 'break;' && endsNewCase(file, line);
    // Other rules work out what a condition on the architecture does.
    if (line.directive && (line.code.startsWith('#') || namesArchitecture(code))) return true;
    if (/^(?:@|#\[)/.test(code)) return namesArchitecture(code) || MANNER.test(code);
    // In the middle of an old statement, only a table's new entry is harmless.
    if (continuesOld(file, line)) return /^[{"']/.test(line.code);
    if (CONDITION.test(code) && !isCheck(statement)) return governsNewLines(file, line);
    return (
      SETS_UP.test(code) ||
      (PRINTS.test(code) && !/>(?!&)/.test(code)) ||
      (isCheck(statement) && !code.startsWith('#')) ||
      definesSafely(file, line, oldWords) ||
      writesSafely(file, statement, oldWords, lostNames)
    );
  };
  return file.gained
    .slice(0, ENOUGH_LINES)
    .filter((line) => line.row.sign === '+' && !isHarmless(line))
    .map((line) => hit('tests-weakened', line, 'This new line may change what the test does'));
};
