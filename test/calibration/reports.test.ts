import { describe, expect, test } from 'vitest';
import { concludeFromReference, concludeWithoutReference } from '../../src-main/calibration/conclude-report.ts';
import { observedRun } from '../../src-main/trial/expectation/learn-expectation.ts';
import { judgeReport } from '../../src-main/trial/tests/judge-report.ts';

const blobs = { put: () => 'blob' };
const runOf = (text, exitCode = 0, file = null) => ({
  step: { outputBytes: 1 << 20 },
  exitCode,
  seconds: 1,
  limit: null,
  stdout: Buffer.from(text),
  stderr: Buffer.alloc(0),
  report: file === null ? null : Buffer.from(file),
});
// A test is written as its name, after `!` if it fails and after `~` if it is skipped.
const nameOf = (test) => test.replace(/^[!~]/, '');
const tapLine = (test, at) =>
  `${test[0] === '!' ? 'not ' : ''}ok ${at + 1} - ${nameOf(test)}${test[0] === '~' ? ' # SKIP' : ''}`;
const tap = (tests, exitCode = 0) => runOf([`1..${tests.length}`, ...tests.map(tapLine)].join('\n'), exitCode);
const testCase = (test) =>
  `<testcase name="${nameOf(test)}">${{ '!': '<failure/>', '~': '<skipped/>' }[test[0]] ?? ''}</testcase>`;
const xml = (tests, attributes = '') => `<testsuite ${attributes}>${tests.map(testCase).join('')}</testsuite>`;
const junit = (tests, exitCode = 0, attributes = '') => runOf('', exitCode, xml(tests, attributes));
// As Test::More prints it: each test has one subtest that ends as it does.
const nested = (tests, exitCode = 0, printed = '') =>
  runOf(
    [
      ...tests.map((test, at) => `    ${tapLine(test, 0)}\n${printed}    1..1\n${tapLine(test, at)}`),
      `1..${tests.length}`,
    ].join('\n'),
    exitCode,
  );
// `node --test` puts the tests that are outside any `describe` into the root, which has no count.
const node = (tests, failures = 0) =>
  runOf(
    `<testsuites>${tests.map(testCase).join('')}<!-- fail ${failures} -->\n<!-- todo 0 -->\n</testsuites>`,
    Math.min(failures, 1),
  );

const observe = (run) => observedRun(judgeReport(blobs, run, null, new Set()));
const calibrate = (tries, before = runOf('')) => concludeFromReference(tries.map(observe), observe(before), [], false);
const failedIds = (run, expected, setAside = []) =>
  judgeReport(blobs, run, expected, new Set(setAside)).flatMap(({ id, failure }) => (failure ? id : []));

describe.each([
  [
    'the exit status',
    [
      ['a crash at exit', tap(['a']), tap(['a'], 139), ['(suite)']],
      ["the reference's own status", tap(['a'], 3), tap(['a'], 3), []],
      ['a test that is set aside', tap(['a', '!b'], 1), tap(['a', '!b'], 1), []],
      ['that test mended', tap(['a', '!b'], 1), tap(['a', 'b']), []],
      ['that test mended, and status 1', tap(['a', '!b'], 1), tap(['a', 'b'], 1), ['(suite)']],
      ['that test, and a crash', tap(['a', '!b'], 1), tap(['a', '!b'], 134), ['(suite)']],
      ['that test, where failures exit 0', tap(['a', '!b']), tap(['a', '!b'], 1), ['(suite)']],
      ['the number of failures', tap(['a', '!b', '!c'], 2), tap(['a', 'b', '!c'], 1), []],
      ['that number, without subtests', nested(['a', '!b', '!c'], 2), nested(['a', 'b', '!c'], 1), []],
    ],
  ],
  [
    'other failures',
    [
      ['a hook', tap(['a']), tap(['a', '!after all']), ['after all']],
      ['a hook beside a test that is set aside', tap(['a', '!b'], 1), tap(['a', '!b', '!hook'], 1), ['hook']],
      ['a test that the reference skips', tap(['a', '~b']), tap(['a', '!b']), ['b']],
      ['a plan that never comes', tap(['a']), runOf('ok 1 - a'), ['(plan)']],
      [
        "Node's count, beside a test that is set aside",
        node(['a', '!b'], 1),
        node(['a', '!b'], 2),
        ['(failure in the counts)'],
      ],
      ['a count', junit(['a']), junit(['a'], 0, 'errors="1"'), ['(failure in the counts)']],
    ],
  ],
  [
    'the format and the place',
    [
      ['TAP before XML', runOf(xml(['a'])), runOf(`1..1\nok 1 - a\n${xml(['!a'])}`), ['a']],
      ['XML before TAP', tap(['a']), runOf(`${xml(['!b'])}\n1..1\nok 1 - a`), []],
      ['printed braces', nested(['a', 'b']), nested(['a', 'b'], 0, 'state = {\n  n: 1\n}\n'), []],
      ['printed JSON', nested(['a', 'b']), nested(['a', 'b'], 0, '{\n  "n": 1\n}\n'), []],
      ['a printed report for a file', junit(['a']), runOf(xml(['a'])), ['(suite)']],
      ['a file for a printed report', tap(['a']), runOf('1..1\nnot ok 1 - a', 0, '1..1\nok 1 - a'), ['a']],
    ],
  ],
  [
    'equal names',
    [
      ['one skipped for all', tap(['x', '~x', 'x']), tap(['x', '~x', '!x']), ['x (repeat 3)']],
      ['one mended and one broken', tap(['x', '!x']), tap(['!x', 'x']), ['x']],
      ['the same in XML', junit(['x', '!x']), junit(['!x', 'x']), ['x']],
      ['one dropped', tap(['x', 'x']), tap(['x']), ['x (repeat 2)']],
      ['one dropped from XML', junit(['x', 'x'], 0, 'tests="2"'), junit(['x'], 0, 'tests="1"'), ['x (repeat 2)']],
      ["one dropped from Node's XML", node(['x', 'x']), node(['x']), ['x (repeat 2)']],
      ['one skipped in XML', junit(['x', 'x']), junit(['~x', 'x']), ['x']],
      ['one failed in XML', junit(['x', 'x']), junit(['!x', 'x']), ['x']],
    ],
  ],
  [
    'retries',
    [
      ['pytest, on the reference', junit(['x', 'x'], 0, 'tests="1"'), junit(['x']), []],
      ['pytest, failing in the end', junit(['x']), junit(['x', '!x'], 0, 'tests="1"'), ['x (repeat 2)']],
      ['TestNG', junit(['x']), junit(['~x', 'x', '~x']), []],
      ['Gradle', junit(['x']), junit(['!x', 'x']), []],
      ['Gradle, told to fail flaky tests', junit(['x']), junit(['!x', 'x'], 1), ['(suite)']],
    ],
  ],
  [
    'ids that change',
    [
      ['an address', tap(['t[<A at 0x7f00aa10>]']), tap(['t[<A at 0x7f31bc20>]']), []],
      ['a date', tap(['on Mon Jan 4 2027']), tap(['on Tue Feb 16 2027']), []],
      ['a time', tap(['a in 3ms', 'b', 'b (80ms)']), tap(['a in 11ms', 'b', 'b']), []],
      ['a date in words', tap(['on the 1st, 9:05 AM']), tap(['on the 22nd, 3:15 PM']), []],
      ['spaces', tap(['a  b']), tap(['a b']), []],
      ['a seed', tap(['seed 41']), tap(['seed 7']), []],
      ['lines, one set aside', tap(['f (line 3)', '!f (line 4)']), tap(['!f (line 5)', 'f (line 4)']), []],
      ['lines, one dropped', tap(['f (line 3)', 'f (line 8)']), tap(['f (line 9)']), ['f (line 8)']],
      ['lines, one skipped', tap(['f (line 3)']), tap(['~f (line 4)']), ['f (line 4)']],
      ['bare lines, two on one', tap(['L3', 'L3', 'L4']), tap(['L4', 'L4', 'L5']), []],
      ['bare lines, one set aside', tap(['L3', '!L4']), tap(['L4', '!L5']), []],
      ['bare lines, one mended and one broken', tap(['L3', '!L4']), tap(['!L4', 'L5']), ['L4']],
      ['fixed dates', tap(['2020-01-01', '!2020-02-30']), tap(['2020-02-30', '!2020-01-01']), ['2020-01-01']],
      ['a test run twice for another', tap(['case 1', 'case 2']), tap(['case 1', 'case 1']), ['case 2']],
      ['a test replaced', tap(['a', 'hard']), tap(['a', 'easy']), ['hard']],
    ],
  ],
])('%s', (_, rows) => {
  test.each(rows)('%s', (_, reference, patched, ids) => {
    expect(failedIds(patched, calibrate([reference]).expected)).toEqual(ids);
  });
});

test('an id that is new in each try is matched by count', () => {
  const { expected, setAside } = calibrate([tap(['a', 'user kim']), tap(['a', 'user lou'])]);
  expect(setAside).toEqual([]);
  expect(judgeReport(blobs, tap(['a', 'user max']), expected, new Set())).toMatchObject([
    { id: 'a', status: 'passed' },
    { id: 'user max', status: 'passed', expectedAs: 'user kim' },
  ]);
  expect(failedIds(tap(['a']), expected)).toEqual(['user kim']);
  expect(failedIds(tap(['user max', 'user ned']), expected)).toEqual(['a']);
});

test('an id that changes between tries may change in more ways for a patch', () => {
  const { expected } = calibrate([tap(['hash 41', 'key 1234']), tap(['hash 73', 'key 5678'])]);
  expect(failedIds(tap(['hash -9', 'key a3f1']), expected)).toEqual([]);
  expect(failedIds(tap(['hash -9']), expected)).toHaveLength(1);
});

test('a skip is set aside only if it is not for everybody, or leaves nothing to test', () => {
  const reference = [tap(['a', '~b'])];
  expect(calibrate(reference, tap(['!a', '~b'])).setAside).toEqual([]);
  expect(calibrate(reference, tap(['!a', 'b'])).setAside).toEqual([{ id: 'b', why: 'reference-fails' }]);
  expect(calibrate([tap(['~b'])]).setAside).toEqual([{ id: 'b', why: 'reference-fails' }]);
});

test('an unstable test excuses the status that it causes', () => {
  const { expected, setAside } = calibrate([tap(['a', 'b']), tap(['a', '!b'], 1)]);
  expect(setAside).toEqual([{ id: 'b', why: 'unstable' }]);
  expect(failedIds(tap(['a', '!b'], 1), expected)).toEqual([]);
});

test('with a list and no reference, only what failed before may fail', () => {
  const expected = concludeWithoutReference(observe(tap(['!a', '!b', 'c'], 1)), ['a'], undefined);
  expect(failedIds(tap(['a', '!b', 'c'], 1), expected)).toEqual([]);
  expect(failedIds(tap(['a', '!b', '!c'], 1), expected)).toEqual(['c']);
});

test('an expectation of the last release is judged by its ids', () => {
  const expected = { ids: ['a', 'a (repeat 2)'], atLeast: null };
  expect(failedIds(tap(['a', 'a', '!b'], 1), expected, ['b'])).toEqual([]);
  expect(failedIds(tap(['a', '!b'], 1), expected, ['b'])).toEqual(['a (repeat 2)']);
});
