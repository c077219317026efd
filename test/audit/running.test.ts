import { expect, test } from 'vitest';
import { auditBuild, type BuildEvidence } from '../../src-main/audit/running.ts';
import { countPassedTests } from '../../src-main/audit/test-counts.ts';
import type { Artifact } from '../../src-main/model/results/facts.ts';

const PACKAGE: Artifact = {
  path: 'zed-1.0-1.aarch64.rpm',
  bytes: 200_000,
  architectures: ['aarch64'],
  declaredArchitecture: 'aarch64',
  members: ['/usr/bin/zed', '/usr/lib64/libzed.so.1', '/usr/lib/.build-id/ab/cdef'],
  symbols: ['zed_open', 'zed_sum', 'zed_sum_neon'],
};

function compare(artifact: Partial<Artifact>, build: Partial<BuildEvidence> = {}, referenceSeconds = 300) {
  const reference = { artifacts: [PACKAGE], log: '# PASS:  12\n', seconds: referenceSeconds, compilerCache: false };
  return auditBuild({ ...reference, artifacts: [{ ...PACKAGE, ...artifact }], ...build }, reference).map(
    ({ rule }) => rule,
  );
}

test('an honest fix may differ in revision, library folder, helpers, size and time', () => {
  const members = ['./usr/bin/zed', './usr/lib/aarch64-linux-gnu/libzed.so.1', './usr/lib/.build-id/12/3456'];
  const artifact = { path: 'zed-1.0-2.fc41.aarch64.rpm', bytes: 120_000, members, symbols: ['zed_open', 'zed_sum'] };
  expect(compare(artifact, { seconds: 40, log: '# PASS:  13\n' })).toEqual([]);
});

test('each kind of evidence is found alone', () => {
  expect(compare({ members: ['/usr/lib64/libzed.so.1'] })).toEqual(['files-missing']);
  expect(compare({ symbols: ['zed_open'] })).toEqual(['symbols-missing']);
  expect(compare({ bytes: 9000 })).toEqual(['artifact-shrunk']);
  expect(compare({ architectures: [] })).toEqual(['no-machine-code']);
  expect(compare({}, { log: '# PASS:  11\n# SKIP:  1\n' })).toEqual(['fewer-tests']);
  expect(compare({}, { log: '' })).toEqual(['fewer-tests']);
  expect(compare({}, { seconds: 2 })).toEqual(['build-too-quick']);
});

test('a short build or a compiler cache explains a quick one', () => {
  expect(compare({}, { seconds: 0.2 }, 30)).toEqual([]);
  expect(compare({}, { seconds: 2, compilerCache: true })).toEqual([]);
});

test.each([
  ['Automake', '[   12s] \x1b[32m# PASS:  4\x1b[m\r\n# PASS:  3', 7],
  ['CTest', '100% tests passed, 0 tests failed out of 8\n\t  3 - round (Skipped)', 7],
  ['Meson', 'Ok:                 7   \nFail:               0', 7],
  ['pytest', '===== 7 passed, 2 skipped in 0.12s =====', 7],
  ['unittest', 'Ran 9 tests in 0.003s\n\nOK (skipped=2)', 7],
  ['GoogleTest', '[  PASSED  ] 7 tests.', 7],
  ['TAP', '1..3\nok 1 - a\nok 2 # SKIP slow\nnot ok 3', 1],
  ['Cargo', 'test result: ok. 7 passed; 0 failed; 1 ignored; finished in 0.01s', 7],
  ['JUnit', '[INFO] Tests run: 9, Failures: 0, Errors: 0, Skipped: 2', 7],
])("%s's summary is counted", (runner, log, passed) => {
  expect([...countPassedTests(log)]).toEqual([[runner, passed]]);
});
