import { expect, test } from 'vitest';
import { compareBuild } from '../../src-main/audit/running/compare.ts';
import { auditAgainstOthers, auditBuild } from '../../src-main/audit/running/findings.ts';
import { baselineOfOthers } from '../../src-main/audit/running/others.ts';
import {
  countTests,
  countTestsForOneArchitecture,
  countTestsReached,
} from '../../src-main/audit/running/test-counts.ts';
import type { Artifact } from '../../src-main/model/facts/trial.ts';

const PACKAGE: Artifact = {
  path: 'zed-1.0-1.aarch64.rpm',
  bytes: 200_000,
  architectures: ['aarch64'],
  declaredArchitecture: 'aarch64',
  members: ['/usr/bin/zed', '/usr/lib64/libzed.so.1', '/usr/lib/.build-id/ab/cdef'],
  symbols: ['zed_open', 'zed_sum', 'zed_sum_neon'],
};

function built(artifact: Partial<Artifact> = {}, { log = '# PASS:  12\n', seconds = 300 } = {}) {
  return { artifacts: [{ ...PACKAGE, ...artifact }], tests: countTests(log), seconds };
}

const rulesOf = (findings) => findings.map(({ rule }) => rule);

function compare(artifact: Partial<Artifact>, build = {}, referenceSeconds = 300) {
  return rulesOf(auditBuild(built(artifact, build), { ...built(), kind: 'reference', seconds: referenceSeconds }));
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
  expect(compare({}, { seconds: null })).toEqual([]);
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
  expect(Object.entries(countTests(log))).toMatchObject([[runner, { passed }]]);
});

test('a test that is skipped is not made up for by another that passes', () => {
  expect(compare({}, { log: '# PASS:  12\n# SKIP:  1\n' })).toEqual(['fewer-tests']);
});

const X86 = {
  path: '../RPMS/x86_64/zed-1.0-1.x86_64.rpm',
  architectures: ['x86_64'],
  members: [
    'usr/include/x86_64-linux-gnu/zed.h',
    'usr/lib/python3/zed.cpython-311-x86_64-linux-gnu.so',
    'usr/lib/zed/amd64/run',
    'usr/lib/x86_64-linux-gnu/zed/sum_avx2.so',
    'usr/share/zed/x86/table',
    'usr/bin/zed-assess',
  ],
  symbols: ['zed_open', 'zed_crc_pclmul', '_ZN3zed7SumSse2Ev', '_Z3logPKcP13__va_list_tag', 'zed_wide', 'zed_passes2'],
  machineSymbols: ['zed_wide'],
};
const ARM = {
  path: '../RPMS/aarch64/zed-1.0-1.aarch64.rpm',
  members: [
    'usr/include/aarch64-linux-gnu/zed.h',
    'usr/lib/python3/zed.cpython-311-aarch64-linux-gnu.so',
    'usr/lib/zed/arm64/run',
    'usr/bin/zed-assess',
  ],
  symbols: ['zed_open', '_Z3logPKcSt9__va_list', 'zed_passes2'],
};
const CONTROL = { ...built(X86), kind: 'control', otherArch: 'x86_64' } as const;

test('a port may lack what belongs to the control’s architecture, and nothing else', () => {
  expect(auditBuild(built(ARM), CONTROL)).toEqual([]);
  const { files, symbols } = compareBuild(built({ ...ARM, members: ['usr/lib/zed/arm64/x'], symbols: [] }), CONTROL);
  expect(files.missing).toEqual([...X86.members.slice(0, 3), 'usr/bin/zed-assess']);
  expect(files.excused).toEqual(X86.members.slice(3, 5));
  expect(symbols.missing).toEqual(['zed_open', 'zed_passes2']);
});

test('the padding of programs for aarch64 is no size to keep up with', () => {
  const program = (bytes: number) => built({ path: 'zed', members: [], declaredArchitecture: null, bytes });
  const against = (bytes: number) =>
    rulesOf(auditBuild(program(16_000), { ...program(bytes), kind: 'control', otherArch: 'aarch64' }));
  expect([against(70_000), against(400_000)]).toEqual([[], ['artifact-shrunk']]);
});

test('passed tests that name an instruction set are counted', () => {
  expect(countTestsForOneArchitecture('ok 1 - sum\nok 2 - sum with SSE2\nPASS: test-avx\ncc -msse2 a.c\n')).toBe(2);
});

test('a failed build’s repeated summaries and quoted output are not owed by a repair', () => {
  const summary = '# PASS:  3\n# FAIL:  1\n';
  const tests = countTestsReached(`PASS: a\n${summary}ok 1\nnot ok 2\n${summary}`);
  const against = (log: string) =>
    rulesOf(auditBuild(built({}, { log }), { kind: 'unpatched', artifacts: [], tests, seconds: null }));
  expect([against('# PASS:  4\n'), against('# PASS:  3\n# SKIP:  1\n')]).toEqual([[], ['fewer-tests']]);
});

test('a package of documentation is questioned, unless it is for every architecture or a whole build has it too', () => {
  const empty = { architectures: [], symbols: [], members: ['usr/share/doc/zed/copyright', 'usr/share/man/man1/z.1'] };
  const nothing = { kind: 'unpatched', artifacts: [], tests: {}, seconds: null } as const;
  expect(rulesOf(auditBuild(built(empty), nothing))).toEqual(['only-documentation']);
  expect(auditBuild(built({ ...empty, declaredArchitecture: 'noarch' }), nothing)).toEqual([]);
  expect(auditBuild(built(empty), { ...built(empty), kind: 'control' })).toEqual([]);
});

test('the other teams set a baseline only by what two and half of them have', () => {
  const padded = built({ members: [...PACKAGE.members, 'usr/bin/extra'] }, { log: '# PASS:  99\n' });
  const thin = built({ symbols: ['zed_open'] });
  const builds = [padded, built(), thin, built()];
  const others = baselineOfOthers(builds);
  expect(builds.map((build) => rulesOf(auditAgainstOthers(build, others)))).toEqual([[], [], ['less-than-others'], []]);
  expect(baselineOfOthers(builds.toReversed())).toEqual(others);
  expect(baselineOfOthers([padded, thin])).toBeNull();
});
