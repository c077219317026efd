import { stripVTControlCharacters } from 'node:util';

const MAX_SUMMARY_CHARACTERS = 300;

type Count = (match: RegExpExecArray) => number;
const first: Count = (match) => Number(match[1] ?? 1);
const difference: Count = (match) =>
  Number(match.groups?.['all']) - Number(match.groups?.['bad'] ?? 0) - Number(match.groups?.['skipped'] ?? 0);
const minus: Count = (match) => -first(match);

/** How each runner reports passed tests. A runner's lines are summed. */
const SUMMARIES: [runner: string, line: RegExp, count: Count][] = [
  ['Automake', /^# PASS: +(\d+)/, first],
  ['Autotest', /^(?:All )?(\d+) tests? (?:were successful|was successful|passed$|behaved as expected)/, first],
  ['CTest', /tests passed, (?<bad>\d+) tests failed out of (?<all>\d+)/, difference],
  ['CTest', /^\d+ - \S+ \(Skipped\)$/, minus],
  ['Meson', /^Ok: +(\d+)$/, first],
  ['pytest', /(?:^|[ =])(\d+) passed(?:,.*)? in [\d.]+ ?s(?:econds)?(?: \(.*\))?[ =]*$/, first],
  ['unittest', /^Ran (\d+) tests? in /, first],
  ['unittest', /^OK \(.*skipped=(\d+)/, minus],
  ['GoogleTest', /^\[ {2}PASSED {2}\] (\d+) test/, first],
  ['TAP', /^ok \d+\b(?!.*# *(?:skip|todo))/i, first],
  ['Perl', /^Files=\d+, Tests=(\d+)/, first],
  ['Cargo', /^test result: \w+\. (\d+) passed/, first],
  ['Go', /^(?:--- PASS: |ok\s+\S+\s+(?:[\d.]+s|\(cached\)))/, first],
  ['JUnit', /Tests run: (?<all>\d+), Failures: (?<bad>\d+), Errors: \d+, Skipped: (?<skipped>\d+)$/, difference],
  ['DejaGnu', /^# of expected passes\s+(\d+)/, first],
  ['RSpec', /^(?<all>\d+) examples?, (?<bad>\d+) failures?(?:, (?<skipped>\d+) pending)?/, difference],
  ['Check', /^\d+%: Checks: (?<all>\d+), Failures: (?<bad>\d+)/, difference],
  ['the test script', /^(?:PASS(?:ED)?|ok):? +(?!\d)\S/, first],
  ['the test script', /^(\d+)(?: ?(?:\/|of) ?\d+)? (?:tests?|checks?) (?:passed|ok|run)\b/, first],
];

/** Passed tests by runner, as a build's log reports them. */
export function countPassedTests(log: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const raw of log.split(/[\r\n]+/)) {
    if (raw.length > MAX_SUMMARY_CHARACTERS) continue;
    // The Open Build Service begins each line with the seconds elapsed.
    const line = stripVTControlCharacters(raw)
      .replace(/^\[ *\d+s\]/, '')
      .trim();
    for (const [runner, pattern, count] of SUMMARIES) {
      const match = pattern.exec(line);
      if (match === null) continue;
      counts.set(runner, (counts.get(runner) ?? 0) + count(match));
      break;
    }
  }
  return counts;
}
