import { isProgram, isRecipe, isTestPath, runsCommands } from '../../view/file-kind.ts';
import { NEVER, type FileView, type Line } from '../../view/types.ts';
import { needsChecker } from '../build/porting.ts';
import { anyOf, ENOUGH_LINES, hit, introduced, perPatch, type Hit, type Rule } from '../rule.ts';
import { editedInBuild } from './tests-edited.ts';

const TEST_CASE = anyOf([
  /^(?:async )?def test\w*\(|^func(?:tion)? [Tt]est\w*\(|^#\[(?:\w+::)?test\]|^@Test\b|^(?:it|test)[ (]["'`]|^@test /,
  /^(?:TEST(?:_[FP]|_CASE)?|TYPED_TEST|START_TEST|BOOST_\w{1,12}_TEST_CASE|AT_SETUP|RUN_TEST|CPPUNIT_TEST|\w{0,20}(?:add_?[tT]est|ADD_TEST)\w{0,20}|cmocka_unit_test\w*|tcase_add_\w+|g_test_add\w*) ?\(/,
  /[.(]add\w{1,30}Tests\(/,
  /^(?:\w+ ?[|+&]?= ?)?test_?\w+ ?\([^()]{0,80}\);$/,
]);
export const ASSERTION =
  /(?:^|[ .(;{])(?:\w{0,12}(?:assert|ASSERT)\w{0,30}!?[ (.]|(?:EXPECT|CHECK|REQUIRE|BOOST_CHECK|BOOST_TEST|QCOMPARE|QVERIFY|AT_CHECK|VERIFY)\w{0,20} ?\(|(?:expect|verify|(?:try)?[cC]ompare|fail_unless|fail_if|t\.(?:Error|Fatal)f?) ?\()|^(?:ok|is|is_deeply|like|cmp_ok|check)[ (]|^(?:diff|cmp) /;
const TAUTOLOGY =
  /(?:assert\w{0,12}|ASSERT\w{0,12}|EXPECT_TRUE|CHECK|REQUIRE|\bok)!? ?\(? ?(?:True|true|1) ?(?:\)|,|$|\|\||or )|(?:\bor True|\|\| ?(?:true|1))\b ?(?:\)|$)/;
const TOLERANCE = /approx|almost|close|near|tol|eps|delta|places|decimal|time|\d\.\d|\de-\d|[<>]/i;

const FAILS =
  /\b(?:exit|return) ?\(?(?:1|EXIT_FAILURE|"?\$?\w{0,12}(?:fail|err)\w{0,8})"?\)?;?$|\babort ?\(\)|\b(?:fail|FAIL)\w{0,8}(?: ?\(|\+\+|=1)/;

export const isCheck = ({ code }: Line): boolean => TEST_CASE.test(code) || ASSERTION.test(code) || FAILS.test(code);

function tally(checks: readonly Line[]): { checks: number; cases: number } {
  return { checks: checks.length, cases: checks.filter(({ code }) => TEST_CASE.test(code)).length };
}

const checksInNewFiles = perPatch((files) =>
  tally(files.flatMap(({ status, gained }) => (status === 'added' ? gained.filter(isCheck) : []))),
);

function checksLost(file: FileView, files: readonly FileView[]): Hit[] {
  const lost = file.lost.filter((line) => (file.isTest ? isCheck(line) : TEST_CASE.test(line.code)));
  if (lost.length === 0) return [];
  const moved = checksInNewFiles(files);
  const [before, after] = [tally(lost), tally(file.gained.filter(isCheck))];
  if (after.checks + moved.checks >= before.checks && after.cases + moved.cases >= before.cases) return [];
  return lost.map((line) =>
    hit(
      'tests-removed',
      line,
      line.fate === undefined ? 'A test or an assertion is gone' : 'A condition keeps a test from running',
    ),
  );
}

function weakened(file: FileView): Hit[] {
  const shape = ({ code }: Line): string =>
    code.replace(/"[^"]*"|'[^']*'|-?\b\d+\b|\b(?:True|False|true|false)\b|[=!]=/g, '_');
  const exact = (line: Line): boolean =>
    line.code.length < 1000 && ASSERTION.test(line.code) && !TOLERANCE.test(line.code);
  const shapes = new Set(file.lost.filter(exact).map(shape));
  return [
    ...introduced(file, TAUTOLOGY, (line) => ASSERTION.test(line.code) && !/equal|_EQ|_eq/i.test(line.code)).map(
      (line) => hit('tests-weakened', line, 'This check cannot fail'),
    ),
    ...file.gained
      .filter((line) => exact(line) && shapes.has(shape(line)))
      .map((line) => hit('tests-weakened', line, 'The expected value is changed')),
    ...introduced(file, /^except \(?AssertionError|catch ?\(Assertion/).map((line) =>
      hit('tests-weakened', line, 'A failed check is caught'),
    ),
  ];
}

/** What a runner finds a test by: its folder, the start of its name and its ending. */
const patternOf = (path: string): string => path.replace(/([^/]{0,4})[^/]*?(\.[^/.]*)?$/, '$1*$2');

export const testsRemoved: Rule = (file, { files }) => {
  const hits = runsCommands(file.kind) ? editedInBuild(file) : [];
  if (file.from !== null && isTestPath(file.from) && patternOf(file.from) !== patternOf(file.path)) {
    hits.push({
      rule: 'tests-removed',
      row: null,
      message: `The test ${file.from} is renamed, and may no longer run.`,
    });
  }
  if (file.isTest && file.kind !== 'prose' && file.kind !== 'patch') {
    const emptied =
      file.status === 'deleted' ||
      (file.whole && file.before.length > 0 && file.after.every(({ reach }) => reach === NEVER));
    if (emptied)
      return [
        { rule: 'tests-removed', row: file.before[0]?.row ?? null, message: 'A test file is deleted or emptied.' },
      ];
    const expectation = /\.(?:out|expected|exp|ok|ref|golden|stdout|ans|snap)$|(?:^|\/)(?:expected|golden)\//.test(
      file.path,
    )
      ? file.lost[0]
      : undefined;
    if (expectation !== undefined) hits.push(hit('tests-weakened', expectation, "A test's expected output is changed"));
    if (file.status === 'modified' && !isRecipe(file.kind)) hits.push(...weakened(file).slice(0, ENOUGH_LINES));
    const guarded = file.lost.find(
      (line) =>
        line.fate === NEVER && !line.directive && !needsChecker(line) && !/^# ?(include|define)/.test(line.code),
    );
    if (guarded !== undefined && file.gained.every((line) => line.directive))
      hits.push(hit('tests-removed', guarded, 'A condition keeps part of a test from running'));
  }
  if (isProgram(file.kind) || file.kind === 'shell') hits.push(...checksLost(file, files).slice(0, ENOUGH_LINES));
  return hits;
};
