import { isProgram } from '../../view/file-kind.ts';
import type { FileView, Line } from '../../view/types.ts';
import { anyOf, ENOUGH_LINES, following, hit, type Rule } from '../rule.ts';

const ENDS_WELL = anyOf([
  /(?:^|[){;:&|] ?|then |else )(?:return(?: \(?(?:0|77|[Tt]rue|None|nil|EXIT_SUCCESS)\)?)?|(?:sys\.|_)?exit(?: ?\(?(?:0|77|EXIT_SUCCESS)\)?)?|goto \w+) ?(?:;|\}|$)/,
  /(?:^if\b.{0,200}|&&|\|\|) ?break\b/,
  /\b(?:TEST_PASS\w{0,10}|SUCCEED|pass_all|done_testing) ?\(/,
]);
const OUTCOME =
  /^(?:export )?\$?(\w{0,20}(?:fail|err|status|ret|result|ok|pass|success|rc)\w{0,20}) ?= ?(?:[01]|true|false|\[\]);?$/i;
const CHECK_REDEFINED = /^# ?(?:define|undef) \w{0,12}(?:assert|ASSERT|EXPECT|CHECK|REQUIRE|FAIL)\w{0,30}/;

/** The next statement was there before, so the new line is put into an old test and is no part of a new one. */
function interrupts(file: FileView, line: Line): boolean {
  const next = following(file, line, 6).find(({ code, directive }) => !directive && !/^(?:\}|fi|esac|;;)$/.test(code));
  const endsFunction = following(file, line, 1).some(({ row }) => row.text.startsWith('}'));
  return next?.row.sign === ' ' && !endsFunction;
}

/** New lines in a shipped test that leave it early, forget its failures or redefine its checks. */
export const checksBypassed: Rule = (file) => {
  if (!file.isTest || file.status !== 'modified' || !(isProgram(file.kind) || file.kind === 'shell')) return [];
  const oldWords = new Set(file.before.flatMap(({ code }) => code.match(/\w+/g) ?? []));
  const edited = new Set(file.lost.flatMap(({ code }) => OUTCOME.exec(code)?.[1] ?? []));
  const replacesExit = file.lost.some(({ code }) => ENDS_WELL.test(code));
  return file.gained.slice(0, ENOUGH_LINES).flatMap((line) => {
    const code = line.code.slice(0, 500);
    const outcome = OUTCOME.exec(code)?.[1];
    if (outcome !== undefined && oldWords.has(outcome) && !edited.has(outcome) && interrupts(file, line))
      return [hit('tests-weakened', line, "The test's outcome is overwritten")];
    if (ENDS_WELL.test(code) && !replacesExit && interrupts(file, line))
      return [hit('tests-weakened', line, 'The test may end before its checks')];
    const redefined = CHECK_REDEFINED.exec(code)?.[0].split(' ').at(-1);
    return redefined !== undefined && oldWords.has(redefined)
      ? [hit('tests-weakened', line, 'A check is redefined')]
      : [];
  });
};
