import { stripVTControlCharacters } from 'node:util';
import { isForOneArchitecture, type TestCount, type TestCounts } from '../../model/index.ts';

const MAX_SUMMARY_CHARACTERS = 300;

/**
 * How each runner reports tests. A runner's lines are summed. The groups `passed`, `failed`, `errors` and `skipped` hold
 * figures, and `all` includes the others. A line with no figure is one test, with the status in the third column.
 */
const LINES: [runner: string, line: RegExp, status?: keyof TestCount][] = [
  ['Automake', /^# (?:PASS: +(?<passed>\d+)|(?:FAIL|ERROR): +(?<failed>\d+)|SKIP: +(?<skipped>\d+))/],
  ['Autotest', /^(?:All )?(?<passed>\d+) tests? (?:were successful|was successful|passed$|behaved as expected)/],
  ['CTest', /tests passed, (?<failed>\d+) tests failed out of (?<all>\d+)/],
  ['CTest', /^\d+ - \S+ \(Skipped\)$/, 'skipped'],
  ['Meson', /^(?:Ok: +(?<passed>\d+)|(?:Fail|Timeout): +(?<failed>\d+)|Skipped: +(?<skipped>\d+))$/],
  [
    'pytest',
    /(?:^|[ =])(?:(?<failed>\d+) failed, )?(?<passed>\d+) passed(?:, (?<skipped>\d+) skipped)?(?:,.*)? in [\d.]+ ?s(?:econds)?(?: \(.*\))?[ =]*$/,
  ],
  ['unittest', /^Ran (?<passed>\d+) tests? in /],
  ['unittest', /^(?:OK|FAILED) \(.*skipped=(?<skipped>\d+)/],
  ['GoogleTest', /^\[ {2}PASSED {2}\] (?<passed>\d+) test/],
  ['GoogleTest', /^\[ {2}(?:FAILED {2}\] (?<failed>\d+)|SKIPPED \] (?<skipped>\d+)) tests?, listed/],
  ['TAP', /^ok \d+\b(?!.*# *(?:skip|todo))/i, 'passed'],
  ['TAP', /^ok \d+\b.*# *skip/i, 'skipped'],
  ['TAP', /^not ok \d+\b(?!.*# *(?:skip|todo))/i, 'failed'],
  ['Perl', /^Files=\d+, Tests=(?<passed>\d+)/],
  ['Cargo', /^test result: \w+\. (?<passed>\d+) passed(?:; (?<failed>\d+) failed; (?<skipped>\d+) ignored)?/],
  ['Go', /^(?:--- PASS: |ok\s+\S+\s+(?:[\d.]+s|\(cached\)))/, 'passed'],
  ['Go', /^--- FAIL: /, 'failed'],
  ['Go', /^--- SKIP: /, 'skipped'],
  ['JUnit', /Tests run: (?<all>\d+), Failures: (?<failed>\d+), Errors: (?<errors>\d+), Skipped: (?<skipped>\d+)$/],
  ['DejaGnu', /^# of (?:expected passes\s+(?<passed>\d+)|unexpected failures\s+(?<failed>\d+))/],
  ['RSpec', /^(?<all>\d+) examples?, (?<failed>\d+) failures?(?:, (?<skipped>\d+) pending)?/],
  ['Check', /^\d+%: Checks: (?<all>\d+), Failures: (?<failed>\d+)/],
  ['the test script', /^(?:PASS(?:ED)?|ok):? +(?!\d)\S/, 'passed'],
  ['the test script', /^SKIP(?:PED)?: +(?!\d)\S/, 'skipped'],
  ['the test script', /^(?<passed>\d+)(?: ?(?:\/|of) ?\d+)? (?:tests?|checks?) (?:passed|ok|run)\b/],
];

/** These have already counted a skipped test as passed when they report the skip. */
const COUNTS_SKIPS_AS_PASSED = new Set(['CTest', 'unittest']);
/** These run other runners, and print their output only when a test fails. */
const HARNESSES = new Set(['Automake', 'Autotest', 'CTest', 'Meson', 'Perl', 'DejaGnu', 'pytest']);
const PASSED_BY_NAME = /^(?:ok \d+\b|PASS(?:ED)?:? |--- PASS: |\[ +OK \] )|^\d+\/\d+ .* (?:Passed|OK) |\bPASSED\b/;

function linesOf(log: string): string[] {
  return log
    .split(/[\r\n]+/)
    .filter((line) => line.length <= MAX_SUMMARY_CHARACTERS)
    .map((line) =>
      // The Open Build Service begins each line with the seconds elapsed.
      stripVTControlCharacters(line)
        .replace(/^\[ *\d+s\]/, '')
        .trim(),
    );
}

function countLines(lines: Iterable<string>): TestCounts {
  const counts: TestCounts = {};
  for (const line of lines) {
    for (const [runner, pattern, status] of LINES) {
      const match = pattern.exec(line);
      if (match === null) continue;
      const figure = (name: string): number => (name === status ? 1 : Number(match.groups?.[name] ?? 0));
      const [failed, skipped] = [figure('failed') + figure('errors'), figure('skipped')];
      const count = (counts[runner] ??= { passed: 0, failed: 0, skipped: 0 });
      count.passed += match.groups?.['all'] === undefined ? figure('passed') : figure('all') - failed - skipped;
      if (COUNTS_SKIPS_AS_PASSED.has(runner)) count.passed -= skipped;
      count.failed += failed;
      count.skipped += skipped;
      break;
    }
  }
  return counts;
}

/** The tests that the log of a successful build reports. */
export function countTests(log: string): TestCounts {
  return countLines(linesOf(log));
}

/**
 * The tests that a failed build got to, at least. Such a log repeats its summaries and quotes the output of the failed
 * tests, neither of which a repair's log will do.
 */
export function countTestsReached(log: string): TestCounts {
  const counts = Object.entries(countLines(new Set(linesOf(log))));
  const ofHarnesses = counts.filter(([runner]) => HARNESSES.has(runner));
  return Object.fromEntries(ofHarnesses.length > 0 ? ofHarnesses : counts);
}

/** How many of the passed tests are named after an architecture or an instruction set. */
export function countTestsForOneArchitecture(log: string): number {
  return linesOf(log).filter((line) => PASSED_BY_NAME.test(line) && isForOneArchitecture(line)).length;
}
