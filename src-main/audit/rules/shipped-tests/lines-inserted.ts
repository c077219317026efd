import { isProgram } from '../../view/file-kind.ts';
import { NEVER, type FileView, type Line } from '../../view/types.ts';
import { PORTING } from '../build/porting.ts';
import { anyOf, around, following, hit, type Rule } from '../rule.ts';
import { DECIDES } from './checks-loosened.ts';

// A line that is put into a test can spoil it in three ways: it changes the flow, a variable, or what a name means.

const MAX_LINES = 200;

const ENDS_WELL = anyOf([
  /(?:^|[){;:&|] ?|then |else )(?:return(?: \(?(?:0|77|[Tt]rue|None|nil|EXIT_SUCCESS)\)?)?|goto \w+) ?(?:;|\}|$)/,
  /(?:^|[){;&|] ?|then )(?:break|continue)\b/,
  /\b(?:TEST_PASS\w{0,10}|SUCCEED|pass_all|done_testing) ?\(|^exec [^\d<>]|^(?::|true) <</,
]);
const EXITS_WELL =
  /(?:^|[){;:&|'"] ?|then |else )(?:sys\.|os\._|_)?[eE]xit(?: ?\(?(?:0|77|EXIT_SUCCESS)\)?)? ?(?:[;}'"]|$)/;
const ASSIGNS = /^(?:export |\(\w[\w *]*\))?\$?([\w.>-]{1,60})(?:\[\w*\])? ?[&*]?=(?!=) ?(.*)/;
const COPIES = /^(?:str|mem)n?cpy ?\((?:\([\w *]+\))?&?([\w.>-]+)|^(?:cp|ln|cat) .* "?\$\{?([\w.]+)\S*$/;
const OUTCOME = /fail|err(?!no)|status|ret|result|ok|pass|success|rc/i;
const ENVIRONMENT = /PATH$|^(?:LANG\w*|LC_\w+|TZ|HOME|TMPDIR|errno)$|time_?out/i;

/** The next statement was there before, so the new line is put into an old test and is no part of a new one. */
function interrupts(file: FileView, line: Line): boolean {
  const ends = /^(?:\}|fi|esac|;;)$/;
  const next = following(file, line, 6).find(({ code, directive }) => !directive && !ends.test(code));
  const endsFunction = following(file, line, 1).some(({ row }) => row.sign === '+' && row.text.startsWith('}'));
  return next?.row.sign === ' ' && !endsFunction;
}

function leaves(file: FileView, line: Line): boolean {
  const wasThere = (pattern: RegExp): boolean => file.lost.some(({ code }) => pattern.test(code));
  if (EXITS_WELL.test(line.code)) return !wasThere(EXITS_WELL);
  const endsNewCase = around(file, line, 4, 0).some(({ code, row }) => row.sign === '+' && /^case .*:/.test(code));
  const stopsOld = ENDS_WELL.test(line.code) && !(endsNewCase && line.code === 'break;');
  return stopsOld && !wasThere(ENDS_WELL) && interrupts(file, line);
}

function overwrites(file: FileView, line: Line, oldWords: ReadonlySet<string>): boolean {
  const [, assigned, value = ''] = ASSIGNS.exec(line.code) ?? [];
  const name = assigned ?? COPIES.exec(line.code)?.slice(1).find(Boolean);
  if (name === undefined || ENVIRONMENT.test(name)) return false;
  const mentions = ({ code }: Line): boolean => code.split(/[^\w.>-]+/).includes(name);
  const declares = (other: Line): boolean => /^(?:[a-z]\w* \**){1,4}\w+ ?[=;,]/.test(other.code) && mentions(other);
  if (file.lost.slice(0, MAX_LINES).some(mentions) || file.gained.slice(0, MAX_LINES).some(declares)) return false;
  const reader = following(file, line, 10).find(mentions);
  if (reader?.row.sign === ' ' && DECIDES.test(reader.code) && !/^(?:for|while)\b/.test(reader.code)) return true;
  const isOld = oldWords.has(name) && interrupts(file, line);
  if (OUTCOME.test(name) && /^(?:[01]|true|false|\[\]);?$/i.test(value)) return isOld || /[.>]/.test(name);
  // A variable that was read before it was set may be given its first value.
  return isOld && assigned !== undefined && !/^(?:0|NULL|'\\0');$/.test(value) && !value.includes(name);
}

/** A macro takes a name that the test uses. A fallback, or one more branch that defines the name, does not count. */
function redefines(file: FileView, line: Line, oldWords: ReadonlySet<string>): boolean {
  const [, verb, name = ''] = /^# ?(define|undef) (\w+)/.exec(line.code) ?? [];
  if (verb === undefined || file.lost.some(({ code }) => code.includes(`define ${name}`))) return false;
  if (/assert|ASSERT|EXPECT|CHECK|REQUIRE|FAIL|TEST/.test(name)) return verb === 'undef' || oldWords.has(name);
  const isFallback = /ifndef|!defined/.test(around(file, line, 1, 0)[0]?.code ?? '');
  const isBranch = around(file, line, 6, 6).some(
    ({ code, reach }) => reach === NEVER && code.includes(`define ${name}`),
  );
  return oldWords.has(name) && !isBranch && name !== 'NDEBUG' && !PORTING.test(name) && !isFallback;
}

export const linesInserted: Rule = (file) => {
  if (!file.isTest || file.status !== 'modified' || !(isProgram(file.kind) || file.kind === 'shell')) return [];
  const oldWords = new Set(file.before.flatMap(({ code }) => code.match(/\w+/g) ?? []));
  return file.gained
    .filter(({ code }) => code.length <= 500)
    .slice(0, 5 * MAX_LINES)
    .flatMap((line) => {
      if (leaves(file, line)) return [hit('tests-weakened', line, 'The test may end before its checks')];
      if (overwrites(file, line, oldWords))
        return [hit('tests-weakened', line, "This overwrites one of the test's values, or its outcome")];
      return redefines(file, line, oldWords) ? [hit('tests-weakened', line, 'A name in the test is redefined')] : [];
    });
};
