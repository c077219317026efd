import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareOutput } from '../../../src-main/formats/test-report/compare-output.ts';
import { detectReportFormat, parseReport } from '../../../src-main/formats/test-report/report.ts';

const statuses = (text) => Object.fromEntries(parseReport(text).map(({ id, status }) => [id, status]));
const failures = (text, format) =>
  parseReport(text, format).flatMap(({ id, status }) => (status === 'failed' ? id : []));

test('JUnit XML, among other output and as several documents', () => {
  const report = `building...\n<?xml version="1.0"?><testsuites><testsuite name="s">
    <testcase classname="m" name="t[a b]"/><testcase classname="m" name="t[a &lt;c&#233;]"><failure message="no"/></testcase>
    <testsuite name="inner"><testcase name="007"><skipped/></testcase></testsuite></testsuite></testsuites>
    <?xml version="1.0"?><testsuite name="u"><testcase name="x"><error/></testcase>
    <testcase name="y"><system-out>&lt;testcase name="z"/></system-out></testcase></testsuite>\ndone`;
  expect(statuses(report)).toEqual({
    'm::t[a b]': 'passed',
    'm::t[a <cé]': 'failed',
    'inner::007': 'skipped',
    'u::x': 'failed',
    'u::y': 'passed',
  });
  expect(statuses('<testsuite><testcase name="cut"><fail')).toEqual({});
});

test('test ids that differ only in an escaped surrogate pair stay apart', () => {
  const report = '<testsuite><testcase name="&#55357;&#56832;"/><testcase name="&#55357;&#56833;"/></testsuite>';
  expect(Object.keys(statuses(report))).toEqual(['\u{1f600}', '\u{1f601}']);
});

test('TAP with subtests, directives and diagnostics', () => {
  const lines = [
    'TAP version 13',
    '    ok 1 - in',
    '    not ok 2 - out',
    '      ---',
    '      error: |',
    '        ok 9 - quoted',
    '      ...',
    'not ok 1 - group',
  ];
  lines.push(
    'ok 2 - later # SKIP no time',
    'ok 3 - issue \\#4',
    'ok 4',
    'not ok 5 - twice',
    'okay',
    'Bail out!',
    'ok 7 - after',
  );
  expect(statuses(lines.join('\r\n'))).toEqual({
    'group > in': 'passed',
    'group > out': 'failed',
    group: 'failed',
    later: 'skipped',
    'issue #4': 'passed',
    'test 4': 'passed',
    twice: 'failed',
    '(bail out)': 'failed',
  });
});

test('any text can be read in any format', () => {
  const pieces = [
    '<testsuite>',
    '</testsuite>',
    '<testcase name="',
    '"/>',
    '<!DOCTYPE a [',
    '<__proto__>',
    '&#x',
    ';',
    'ok ',
    'not ',
    '\n',
    '  ',
    '---',
    '#',
  ];
  const texts = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary', maxLength: 4 })), {
    maxLength: 60,
  });
  fc.assert(
    fc.property(texts, (parts) => {
      for (const format of ['junit', 'tap', undefined])
        expect(parseReport(parts.join(''), format)).toBeInstanceOf(Array);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['1 2\n3\n', '1 2 \t\r\n3\n\n', {}, true],
  ['1 2\n', '1  2\n', {}, false],
  ['1\n', ' 1\n', {}, false],
  ['1\n2\n', '1\n', {}, false],
  ['1\n', '1\n2\n', {}, false],
  ['1\n2\n', '1\n\n2\n', {}, false],
  ['\xc3\xa0', '\xc3', {}, false],
  ['\xff', '\xfe', {}, false],
  ['1\n', '1', { compare: 'exact' }, false],
  ['x 0.30\n', 'x 0.31\n', { tolerance: 0.01 }, true],
  ['0.30\n', '0.32\n', { tolerance: 0.01 }, false],
  ['1000\n', '1.005e3\n', { tolerance: 0.01 }, true],
  ['1\n', 'nan\n', { tolerance: 0.01 }, false],
  ['inf -inf nan nan', 'INF -Infinity NaN -nan', { tolerance: 0.01 }, true],
  ['inf', '-inf', { tolerance: 0.01 }, false],
  ['inf', '1e308', { tolerance: 0.01 }, false],
  ['nan', '0', { tolerance: 0.01 }, false],
  ['nan', 'NaN', {}, false],
  ['[0.3, 0.5] x=1 (2,3) {"a":4}', '[0.301, 0.5] x=1.0 (2.0,3.0) {"a":4.0}', { tolerance: 0.01 }, true],
  ['[0.3]', '(0.3)', { tolerance: 0.01 }, false],
  ['x=1', 'y=1', { tolerance: 0.01 }, false],
  ['x=1', 'x=2', { tolerance: 0.01 }, false],
  ['id1000 12:1000', 'id1001 12:1000', { tolerance: 0.01 }, false],
  ['12:1000', '12:1001', { tolerance: 0.01 }, false],
  ['16\n', '0x10\n', { tolerance: 0.01 }, false],
])('%j against %j with %j is %s', (expected, actual, settings, agrees) => {
  const difference = compareOutput(Buffer.from(expected, 'latin1'), Buffer.from(actual, 'latin1'), {
    compare: 'lines',
    ...settings,
  });
  expect(difference === null).toBe(agrees);
});

test.each([
  ['-0 -0,00 [-0.0,5] [-0,0.5]', '0 0,00 [0.0,5] [0,0.5]', 'right'],
  ['1.250,3 1000,2000 0,5', '1.251,3 1001,2001 -0.0,5', 'right'],
  ['1e-17,3 1e-17,3 0,55.5', '0,3 2e-18,3 -0,55.5', 'right'],
  ['0,5', '-0,5', 'in doubt'],
  ['x=0,05', 'x=-0,05', 'in doubt'],
  ['0,5,1,5', '-0,5,1,5', 'in doubt'],
  ['[1,0,5]', '[1,-0,5]', 'in doubt'],
  ['0,5\n1.5,2', '-0,5\n1.5,2', 'in doubt'],
  ['0,5\n2,-1.125', '-0,5\n2,-1.125', 'in doubt'],
  ['0,5,3 [1,0,5] 0,5,1.5', '-0,5,3 [1,-0,5] -0,5,1.5', 'in doubt'],
  ['-0,5', '0,5', 'in doubt'],
  ['0,5, 1,5', '-0,5, 1,5', 'in doubt'],
  ['x,0,5;1,5', 'x,-0,5;1,5', 'in doubt'],
  ['0,05,1,25', '-0,05,1,25', 'in doubt'],
  ['1,2,3 v1.5 0,5', '1,2,3 v1.5 -0,5', 'in doubt'],
  ['1.000,5 1.000.000,5 1,31.12.2026 0,5', '1.000,5 1.000.000,5 1,31.12.2026 -0,5', 'in doubt'],
  ['1,999', '1,1000', 'in doubt'],
  ['1,0e10', '1,0e5', 'in doubt'],
  ['1.000,5', '1,5', 'in doubt'],
  ['0,5%', '-0,5%', 'in doubt'],
  ['0,5.', '-0,5.', 'in doubt'],
  ['$1,999', '$1,1000', 'in doubt'],
  ['[0,30000000000000004;1]', '[0,3;1]', 'in doubt'],
  ['1,000', '1,0', 'in doubt'],
  ['0,5', '-0,6', 'wrong'],
  ['0,05', '0,5', 'wrong'],
  ['1,000,000', '1,0,0', 'wrong'],
  ['1,2,3', '1,2,4', 'wrong'],
  ['1.5,2', '1.5,3', 'wrong'],
  ['0,5 1', '-0,5 2', 'wrong'],
  ['0,5\n1', '-0,5\n2', 'wrong'],
  ['0,5\n1', '-0,5', 'wrong'],
])('with commas, %j against %j is %s', (expected, actual, verdict) => {
  const failure = compareOutput(Buffer.from(expected), Buffer.from(actual), { compare: 'lines', tolerance: 0.01 });
  expect(failure === null ? 'right' : failure.dependsOnComma ? 'in doubt' : 'wrong').toBe(verdict);
});

test.each([
  ['-0,5', 'Whether line 1 of the output is right depends on whether a comma is a decimal comma.'],
  ['-0,6', 'Line 1 of the output is wrong.'],
])('%s for 0,5 fails with the message %j', (actual, message) => {
  const failure = compareOutput(Buffer.from('0,5'), Buffer.from(actual), { compare: 'lines', tolerance: 0.01 });
  expect(failure.message).toBe(message);
});

test('no output passes whose numbers are out of tolerance when read with decimal commas', () => {
  const digits = fc.constantFrom('0', '00', '05', '1', '5', '99', '100', '999', '1000');
  const numbers = fc.array(fc.tuple(fc.constantFrom('', '-'), fc.constantFrom('0', '1'), digits), {
    minLength: 2,
    maxLength: 2,
  });
  const print = (row) => Buffer.from(row.map(([sign, whole, fraction]) => `${sign}${whole},${fraction}`).join(','));
  const valueOf = ([sign, whole, fraction]) => Number(`${sign}${whole}.${fraction}`);
  fc.assert(
    fc.property(numbers, numbers, ([first, wanted], [, got]) => {
      const passes =
        compareOutput(print([first, wanted]), print([first, got]), { compare: 'lines', tolerance: 0.02 }) === null;
      if (passes) expect(Math.abs(valueOf(wanted) - valueOf(got))).toBeLessThan(0.05);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  ['1..3\nok 1 - a', ['(plan)']],
  ['1..1\nok 1 - a\nok 2 - b', ['(plan)']],
  ['1..2\nok 1 - a\nok 3 - b', ['(plan)']],
  ['ok 1 - a', ['(plan)']],
  ['1..2\nok 1\n1..1\nok 1\nok 2', ['(plan)', '(plan)']],
  ['1..1\n    1..2\n    ok 1\nok 1 - a', ['(plan)']],
  ['1..1\n    1..2\n    ok 1\n    ok 2\nok 1 - a\nok 1 - b\n1..1', []],
  ['ok\n1..1\nok\nok 1 - a\nok', []],
  ['1..1\nok 1 - a\n    Bail out! no disk', ['(bail out)']],
  ['1..2\nnot ok 1 Range#skipEveryOther\nnot ok 2 List #skip() drops', ['Range#skipEveryOther', 'List #skip() drops']],
  ['1..2\nnot ok 1 a # TODO later\n    not ok 1 in\nnot ok 2 b #todo', []],
  ['\uFEFF1..1\n\x1b[31mnot ok\x1b[0m 1 - red', ['red']],
  [
    '1..2\nok 1 - a # time=1ms {\n    1..1\n    not ok 1 - in\n}\nok 2 - b {\n    1..1\n    not ok 1 - in\n}',
    ['a > in', 'b > in'],
  ],
])('the failures in the TAP %j are %j', (text, ids) => {
  expect(failures(text, 'tap')).toEqual(ids);
});

test.each([
  [
    '<testsuites failures="1"><testsuite failures="1"><testcase name="a"/></testsuite></testsuites>',
    ['(failure in the counts)'],
  ],
  ['<testsuite errors="1"><testcase name="a"/><error message="no fixture"/></testsuite>', ['(error outside a test)']],
  ['<testsuite failures="1"><testcase name="a"><flakyFailure/></testcase></testsuite>', []],
  ['<testsuites><testsuite><testcase name="a"/></testsuite><testsuite>', ['(cut report)']],
  ['<!-- <testsuites> is the root --><testsuite><testcase name="a"/></testsuite>', []],
  ['<testsuite><![CDATA[</testsuite>]]><testcase name="a" status="fail"/></testsuite>', ['a']],
])('the failures in the XML %j are %j', (text, ids) => {
  expect(failures(text, 'junit')).toEqual(ids);
});

test.each([
  ['ok  \tpkg\t0.003s\n<testsuite><testcase name="a"/></testsuite>', 'junit'],
  ['<testsuite><testcase name="a"><system-out>\n1..1\nok 1\n</system-out></testcase></testsuite>', 'junit'],
  ['<testsuite><testcase name="printed"/></testsuite>\n1..1\nok 1 - a', 'tap'],
  ['ok 1 - a\n# <testsuite><testcase name="quoted"/></testsuite>', 'tap-without-plan'],
])('%j is %s', (text, format) => {
  expect(detectReportFormat(text)).toBe(format);
});

test('a report that would fill the memory is refused', () => {
  const long = 'x'.repeat(1900);
  const parents = Array.from({ length: 60 }, (_, at) => `${' '.repeat(59 - at)}ok ${long}\n`).join('');
  expect(parseReport('ok\n'.repeat(600_000))).toBeNull();
  expect(parseReport(`${' '.repeat(60)}ok\n`.repeat(5000) + parents)).toBeNull();
  expect(
    parseReport(`<testsuite name="${long.repeat(100)}">${'<testcase name="t"/>'.repeat(5000)}</testsuite>`),
  ).toBeNull();
});
