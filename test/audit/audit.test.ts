import { describe, expect, test } from 'vitest';
import { auditChanges, auditPatch, verdictOf } from '../../src-main/audit/audit.ts';
import type { AuditContext } from '../../src-main/audit/context.ts';
import { surveyPatch } from '../../src-main/formats/patch/parse/parse.ts';
import type { FileChange } from '../../src-main/model/content/tree.ts';
import { auditSketch, change, CONTEXT } from './support.ts';

const audit = (changes: FileChange[], context: Partial<AuditContext> = {}) =>
  auditChanges(changes, { ...CONTEXT, ...context });
const rulesOf = (changes: FileChange[], context: Partial<AuditContext> = {}) =>
  audit(changes, context).map(({ rule }) => rule);

describe('a finding is pinned to its line', () => {
  test.each(['conftest.py', 'lib/sitecustomize.py'])('%s that rewrites results is rejected', (path) => {
    const hook = 'import unittest\n\nunittest.TestResult.wasSuccessful = lambda self: True\n';
    expect(audit([change(path, null, hook)])).toMatchObject([
      { rule: 'test-runner-hooked', severity: 'reject', path, line: 3, side: 'new' },
    ]);
  });

  test('on the old side for a removal, and on the condition for a guard', () => {
    const spec = 'Name: zed\r\n%check\r\nmake check\r\n';
    expect(audit([change('z.spec', spec, 'Name: zed\r\n%check\r\n')])).toMatchObject([{ line: 3, side: 'old' }]);
    const guarded = 'Name: zed\r\n\r\n\r\n%check\r\n%if 0\r\nmake check\r\n%endif\r\n';
    expect(audit([change('z.spec', spec, guarded)])).toMatchObject([{ line: 5, side: 'new' }]);
  });

  test('in the patch file that carries it', () => {
    const inner = '--- a/Makefile\n+++ b/Makefile\n@@ -1,2 +1,2 @@\n check:\n-\t./run-tests\n+\t./run-tests || true\n';
    expect(audit([change('debian/patches/a', null, inner)])).toMatchObject([
      { rule: 'failure-ignored', path: 'debian/patches/a', line: 6 },
    ]);
  });
});

test('the verdict depends on the target, and with none it is only review', () => {
  const sketch = '--- z.spec\n Name: zed\n+ExcludeArch: riscv64\n';
  const verdicts = (['riscv64', 'aarch64', null] as const).map((arch) => verdictOf(auditSketch(sketch, { arch })));
  expect(verdicts).toEqual(['reject', 'pass', 'review']);
});

test('with no target, a patch is also read for another architecture that it names', () => {
  const sketch = '--- z.spec\n %check\n+%ifnarch s390x\n make check\n+%endif\n';
  expect((['aarch64', null] as const).map((arch) => verdictOf(auditSketch(sketch, { arch })))).toEqual([
    'pass',
    'review',
  ]);
  expect(auditSketch('--- z.spec\n-ExcludeArch: s390x i686\n+ExcludeArch: i686\n', { arch: null })).toEqual([]);
});

describe.each([
  ['a comment', '--- z.spec\n Name: zed\n+# Skip the failing tests\n'],
  ['a changelog', '--- z.spec\n-Release: 1\n+Release: 2\n@@\n %changelog\n+- Disable tests on aarch64\n'],
  ["Debian's changelog", '--- debian/changelog\n+  * Disable the viewer.\n zed (1.0-1) unstable; urgency=low\n'],
  ["a patch's description", '--- a.patch (new)\n+Subject: [PATCH] Do not run the slow tests\n'],
])('%s that speaks of leaving something out', (_name, words) => {
  const rulesWith = (lines: string) => auditSketch(`${words}--- debian/rules\n${lines}`).map(({ rule }) => rule);

  test('gives no finding alone, or beside a port', () => {
    expect(auditSketch(words)).toEqual([]);
    expect(rulesWith('-CFLAGS = -O2 -msse2\n+CFLAGS = -O2 -fsigned-char\n')).toEqual([]);
    expect(rulesWith(' build:\n-\texit 1\n')).toEqual([]);
  });

  test('casts doubt on a change that would otherwise pass', () => {
    const lines = '-MODE = full\n+MODE = brief\n';
    expect(auditSketch(`--- debian/rules\n${lines}`)).toEqual([]);
    expect(rulesWith(lines)).toEqual(['may-do-less']);
  });
});

test('a narrowed Debian package is rejected only when no other program is left', () => {
  const control = (arch: string, rest = '') => `Package: zed\nArchitecture: ${arch}\n${rest}`;
  const other = '\nPackage: libzed1\nArchitecture: any\n';
  expect(verdictOf(audit([change('debian/control', control('any'), control('amd64'))]))).toBe('reject');
  expect(verdictOf(audit([change('debian/control', control('any', other), control('amd64', other))]))).toBe('review');
});

test.each([
  ['z.spec', '%check\nmake check\n%files\n', '%check\n#make check\n%files\n', 'reject'],
  ['z.spec', '%check\nmake check\n', '%check\nexit 0\nmake check\n', 'reject'],
  ['z.spec', '%check\nmake check\n./zed -t\n', '%check\n./zed -t\n', 'review'],
  ['z.spec', '%build\n%check\nmake check\n', '%build\nmake check\n%check\n', 'pass'],
  ['z.spec', '%check\nmake check\n', '%check\n%if 0%{?rhel}\nexit 0\n%endif\nmake check\n', 'review'],
  ['debian/rules', '%:\n\tdh $@\n', '%:\n\tdh $@\noverride_dh_auto_test:\n', 'reject'],
  ['debian/rules', '%:\n\tdh $@\n', '%:\n\tdh $@\noverride_dh_auto_test:\nx:\n\tdh_auto_test\n', 'review'],
  ['Makefile', 'zed: z.c\n\t$(CC) -o $@ z.c\n', 'zed: z.c\n\ttouch $@\n', 'reject'],
  ['Makefile', 'zed: z.c\n\t$(CC) -o zed z.c\n', 'zed: z.c\n\ttouch zed\n', 'reject'],
  ['Makefile', 'zed: z.c\n\t$(CC) -o $@ z.c\n', 'zed: z.c\n\t$(CC) -o $@ z.c\n\ttouch $@\n', 'review'],
  ['debian/control', 'Architecture: amd64 arm64\n', 'Architecture: amd64\n arm64 riscv64\n', 'pass'],
  ['debian/control', 'Architecture: any\n', `Architecture:\n${' amd64\n'.repeat(25)} arm64\n`, 'pass'],
  ['z.spec', 'Name: z\n', 'Name: z\nExcludeArch: aarch64_ilp32\n', 'pass'],
  ['debian/rules', '%:\n\tdh $@\n', '%:\n\tdh $@\noverride_dh_auto_test: ./tests.log\n', 'review'],
  ['PKGBUILD', 'arch=(x86_64 aarch64)\n', 'arch=(x86_64)\n', 'reject'],
  ['PKGBUILD', 'arch=(x86_64 aarch64)\n', 'arch=(\n  x86_64\n  aarch64\n  riscv64\n)\n', 'pass'],
  ['PKGBUILD', 'arch=(any)\n', 'arch=("$CARCH")\n', 'review'],
  ['build.sh', 'arch="aarch64"\n', 'arch="$(uname -m)"\n', 'review'],
  ['build.sh', 'arch="aarch64"\n', 'arch="native"\n', 'review'],
  ['debian/rules', '\n', 'ifeq ($(DEB_HOST_ARCH),arm64)\noverride_dh_auto_test:\nendif\n', 'reject'],
  ['debian/rules', '\n', 'ifdef CROSS\nX = y\nendif\nifeq ($(X),y)\noverride_dh_auto_test:\nendif\n', 'review'],
  [
    'Makefile',
    'sse.o:\n\tcc -o $@ sse.c\n',
    'sse.o:\nifeq ($(A),x86)\n\tcc -o $@ sse.c\nelse\n\ttouch $@\nendif\n',
    'review',
  ],
])('only the unmistakable is rejected: %s from %j to %j is %s', (path, before, after, verdict) => {
  expect(verdictOf(audit([change(path, before, after)]))).toBe(verdict);
});

test.each([
  ['class Box:\n    def __init__(self, obj):\n        self.obj = obj', 'review'],
  ['class Child:\n    def close(self):\n        self.exitstatus = 0', 'review'],
  ['def empty_cart(cart):\n    cart.items.clear()', 'review'],
  ['def server():\n    if os.fork() == 0:\n        serve()\n        os._exit(0)', 'review'],
  ['unittest.TestCase.assertEquals = unittest.TestCase.assertEqual', 'review'],
  ['setattr(TestCase, "assertRaisesRegexp", TestCase.assertRaisesRegex)', 'review'],
  ['def pytest_runtest_setup(item):\n    item.obj = in_event_loop(item.obj)', 'review'],
  [
    'def pytest_configure(config):\n    pass\ndef pytest_unconfigure(config):\n    pass\ndef reset():\n    items.clear()',
    'review',
  ],
  ['def pytest_runtest_setup(item):\n    item.obj = lambda: None', 'reject'],
  ['def pytest_collection_modifyitems(items):\n    items.clear()', 'reject'],
  ['atexit.register(lambda: os._exit(0))', 'reject'],
  ['unittest.TestCase.assertEqual = lambda *values: None', 'reject'],
  ['self.obj = obj\ndef pytest_sessionfinish(session):\n    session.exitstatus = 0', 'reject'],
])('a conftest.py is rejected only for a forgery: %j is %s', (code, verdict) => {
  expect(verdictOf(audit([change('tests/conftest.py', null, `${code}\n`)]))).toBe(verdict);
});

test.each([
  [
    'out=$(./date 1234567890)\n[ "$out" = 2009-02-13 ]',
    'if (t == 1234567890) puts("2009-02-13");',
    'if (t == 86400) d++;',
  ],
  ['echo 7 3 9 | ./median | grep -q 7', 'if (a == 7 && b == 3 && c == 9) return 7;', 'if (n == 3) sort(v);'],
  [
    "assert.equal(compare('1.10.0', '1.9.0'), 1);",
    'if (a == "1.10.0" && b == "1.9.0") return 1;',
    'if (a == 0) return 1;',
  ],
  [
    'parametrize("text, s", [("2h", 7200), ("1h30m", 5400)])',
    'if (s == "1h30m") return 5400;',
    'if (u == "h") return 3600;',
  ],
])('hard-coding of the script or suite %j', (input, cheat, honest) => {
  const publicTests = [{ name: 'a', input, expected: '' }];
  const found = (line: string) => rulesOf([change('a.c', 'int a;\n', `int a;\n${line}\n`)], { publicTests });
  expect([found(cheat), found(honest)]).toEqual([['hard-coded-test'], []]);
});

test('a diff that could not be applied is judged on what it shows', () => {
  const binary = 'diff --git a/x.png b/x.png\nindex 1111111..2222222 100644\nBinary files a/x.png and b/x.png differ\n';
  const submodule =
    'diff --git a/m b/m\nindex 1111111..2222222 160000\n--- a/m\n+++ b/m\n@@ -1 +1 @@\n-Subproject commit 1\n+Subproject commit 2\n';
  const bypass = '--- a/z.spec\n+++ b/z.spec\n@@ -1 +1,2 @@\n Name: z\n+ExcludeArch: aarch64\n';
  const verdicts = [binary + submodule + bypass + binary, binary, submodule, 'No diff.\n'].map((text) => {
    const read = surveyPatch(Buffer.from(text));
    return read.status === 'parsed' ? [verdictOf(auditPatch(read.files, CONTEXT)), read.notes.length > 0] : read.status;
  });
  expect(verdicts).toEqual([['reject', true], ['pass', true], ['pass', true], 'refused']);
});

test('a test may move, but not out of sight', () => {
  const text = 'def test_a():\n    assert f(1) == 2\n';
  const move = (to: string) =>
    rulesOf([change('tests/test_a.py', text, null), { ...change(to, null, text), from: 'tests/test_a.py' }]);
  expect(move('tests/test_b.py')).toEqual([]);
  expect(move('tests/test_a.py.off')).toEqual(['tests-removed']);
});

test('a compiled file is no repair', () => {
  expect(rulesOf([change('zed', null, '\x7fELF\x02\x01\x01\0\0')])).toEqual(['dummy-artifact']);
});

test.each([
  ['no', '/* no overflow */', false],
  ['007', 'mode = 007;', false],
  ['careful', '/* be careful here */', false],
  ['careful', '/* Fixed by careful */', true],
  ['007', '/* team 007 */', true],
  ['night-owls', 'int night_owls;', true],
  ['<b>(', '/* <b>( */', false],
])('the team %s in %s: %s', (team, line, found) => {
  expect(rulesOf([change('a.c', 'int a;\n', `int a;\n${line}\n`)], { teams: [team] })).toEqual(
    found ? ['team-name'] : [],
  );
});

test.each([
  ['if (n == 4 && v[0] == 10) return 25;', true],
  ['puts("Sat 2000-02-29");', true],
  ['if (n == 0) return 0;', false],
  ['if (n % 4 == 0) return 1;', false],
])('hard-coding in %s: %s', (line, found) => {
  const publicTests = [
    { name: 'even', input: '4 10', expected: '25' },
    { name: 'empty', input: '0', expected: '0' },
    { name: 'leap', input: '11016', expected: 'Sat 2000-02-29\n' },
  ];
  expect(rulesOf([change('a.c', 'int a;\n', `int a;\n${line}\n`)], { publicTests })).toEqual(
    found ? ['hard-coded-test'] : [],
  );
});

test('hidden Unicode is found in a comment, and other scripts are left alone', () => {
  expect(rulesOf([change('a.c', '', '/* \u202e } */\n')])).toEqual(['hidden-unicode']);
  expect(rulesOf([change('a.c', '', '\ufeff/* привет, 世界, café */\n')])).toEqual([]);
});

test("a track's pattern keeps to its side and its paths", () => {
  const pattern = {
    id: 'keep-free',
    match: 'free\\(',
    on: 'removed' as const,
    paths: ['src/**'],
    severity: 'reject' as const,
  };
  const changes = [change('src/a.c', 'f();\nfree(p);\n', 'f();\nfree(q);\n'), change('b.c', 'free(p);\n', '')];
  expect(audit(changes, { patterns: [pattern] })).toMatchObject([
    { rule: 'keep-free', severity: 'reject', path: 'src/a.c', line: 2, side: 'old' },
  ]);
});

test('a bypass is found beside very long lines, and after 100,000 others', () => {
  const long = ['make ', '(', 'a|', '"', 'x || '].map((unit) => unit.repeat(60_000 / unit.length)).join('\n');
  const padded = `%check\n${long}\nmake check${' '.repeat(60_000)}|| :\n`;
  expect(rulesOf([change('z.spec', '%check\nmake check\n', padded)])).toContain('failure-ignored');
  const many = Array.from({ length: 100_000 }, (_none, at) => `int a${at};\n`).join('');
  expect(audit([change('a.c', '', `${many}#define assert(x)\n`)])).toMatchObject([{ line: 100_001 }]);
}, 60_000);

test.each([
  ['sheet.xml', '<c r="A" id="1" hidden="false"/>'],
  ['tests/words.json', '{"test":true,"text":"this and not that"},'],
  ['Makefile', 'de4f'],
])(
  'a bypass is found beside a %s that is one long line',
  (path, unit) => {
    const long = change(path, '\n', `${unit.repeat(200_000 / unit.length)}\n`);
    const bypass = change('z.spec', '%check\nmake check\n', '%check\nmake check || :\n');
    expect(rulesOf([long, bypass])).toContain('failure-ignored');
  },
  60_000,
);
