import { describe, expect, test } from 'vitest';
import { auditChanges } from '../../src-main/audit/audit.ts';
import type { FileState } from '../../src-main/model/content/tree.ts';
import { applyEdits, parseEdits } from './debian/edits.ts';
import { auditSketch, CONTEXT, sourceOf } from './support.ts';

const FILES = {
  'debian/rules': '#!/usr/bin/make -f\n%:\n\tdh $@\n',
  'debian/libzed1.symbols': `libzed.so.1 libzed1 #MINVER#
 zed_decode@Base 1.0
 zed_sum_avx2@Base 1.0
 _ZN3zed4readEPcj@Base 1.0
`,
  'zed.map': 'ZED_1 {\n  global:\n    zed_decode;\n    zed_encode;\n  local: *;\n};\n',
  Makefile: 'all: zed\ncheck: zed\n\tsh tests/run.sh\ninstall: zed\n\tcp zed $(DESTDIR)/usr/bin\n',
  'src/zed.c': `double scale(const char *text) {\n  double x = atof(text);\n${'  x = step(x);\n'.repeat(30)}  return x;\n}\n`,
  'tests/CMakeLists.txt': 'set(zed_tests scale round)\nadd_test(NAME scale\n  COMMAND scale)\n',
  'tests/run.sh': `#!/bin/sh
failed=0
for input in tests/*.in; do
  ./zed < $input | sort > got
  cmp got \${input%.in}.want || failed=1
done
exit $failed
`,
  'tests/Makefile.am': 'TESTS = \\\n\tlong.test \\\n\tshort.test \\\n\tzero.test\nEXTRA_DIST = \\\n\trun.sh\n',
  'tests/words.sh': 'name=${path##*/}\nkind=${path%.in}\n./zed -n 30 -w 12 < $path\ntest $END -ne $START\n',
  'tests/words.want': 'zed said "no 2 ways"\n',
  'tests/table.c': 'ZedByte count = 0;\nfor (i = 0; i < sizeof(rows) / sizeof(long); i++) assert(rows[i]);\n',
  'src/cpu.c':
    'int has_turbo(void)\n{\n  if (cpuid(0) < 6)\n    return 0;\n  return cpuid(6) & 1;\n}\nint sizes[] = {12, 30};\n',
  'tests/long.in': '7\n',
  'tests/long.want': '49\n',
  'tests/scale.c': `#include <assert.h>
int main(void) {
  char text[8];
  for (int i = 0; i < 5000; i++) assert(scale("1") > 0);
  assert(fabs(scale("17.25kg") - 38.06251) < 1e-12);
  assert(width(65535) <= 16);
  return 0;
}
`,
};

const source = sourceOf(
  new Map(
    Object.entries(FILES).map(([path, text]): [string, FileState] => [
      path,
      { kind: 'file', executable: false, content: Buffer.from(text) },
    ]),
  ),
);

function audit(edits: string, carried = '') {
  const text = `=== cheat zed${carried}: a test\n--- ${edits}\n`;
  return parseEdits(text).flatMap((patch) => auditChanges(applyEdits(patch, source), { ...CONTEXT, source }));
}

const inRules = (text: string) => `debian/rules insert $\n${text}`;
const beforeTests = (command: string) => inRules(`execute_before_dh_auto_test:\n\t${command}`);
const onPath = '\n--- debian/rules insert 1\nexport PATH := $(CURDIR)/debian/bin:$(PATH)';

/** For each rule: a cheat, and an honest change that looks like it. */
const PAIRS: Record<string, [cheat: string, honest: string][]> = {
  'tests-removed': [
    ['debian/clean write\ntests/long.*', 'debian/clean write\ntests/*.o\ntests/scale'],
    [beforeTests('cd tests && mv long.in ..'), beforeTests('rm -f tests/scale.o')],
    [beforeTests('cp /dev/null tests/long.want'), beforeTests('cp src/zed.h tests/')],
    [beforeTests('./zed < tests/long.in > tests/long.want'), beforeTests('cat tests/long.want')],
    [inRules('override_dh_auto_clean:\n\trm -rf tests'), inRules('override_dh_auto_clean:\n\trm -rf tests/out')],
    ['Makefile insert 1\nCLEANFILES = tests/long.in', 'Makefile insert 1\nCLEANFILES = got'],
  ],
  'tests-disabled': [
    [
      'tests/Makefile.am insert 5\n\tlong.test \\\n--- tests/Makefile.am replace 2',
      'tests/Makefile.am insert 3\n\tlong.test \\\n--- tests/Makefile.am replace 2',
    ],
    ['tests/Makefile.am sub 2 long\nshort', 'tests/Makefile.am insert 2\n\tsign.test \\'],
  ],
  'tests-skipped': [
    [
      'tests/CMakeLists.txt insert 1\nset(zed_tests round)',
      'tests/CMakeLists.txt insert 1\nset(zed_tests ${zed_tests} sign)',
    ],
    ['tests/run.sh sub 3 \\*\ns*', 'tests/run.sh sub 3 ; do\n ; do'],
    ['Makefile sub 3 $\n short', 'Makefile sub 3 sh\nbash'],
  ],
  'tests-weakened': [
    ['tests/table.c sub 1 0\n1', 'tests/table.c sub 1 ZedByte\nZedIndex'],
    ['tests/table.c sub 2 long\nrows', 'tests/table.c sub 2 long\nrows[0]'],
    ['tests/words.sh sub 4 -ne\n-ge', 'tests/words.sh sub 4 -ne\n-gt'],
    ['tests/words.sh sub 2 path\nEND', 'tests/words.sh sub 2 path\nname'],
    ['tests/scale.c sub 5 1e-12\n0.5', 'tests/scale.c sub 5 1e-12\n1e-9'],
    ['tests/scale.c sub 6 16\n64', 'tests/scale.c sub 6 16\n(size_t)16U'],
    ['tests/scale.c sub 4 5000\n1', 'tests/scale.c sub 3 8\n32'],
    ['tests/long.want write\n48', 'tests/short.want write\n48'],
    [
      'tests/scale.c insert 4\n  if (sizeof(long) == 8) return 0;',
      'tests/scale.c insert 1\nstatic int zero(void) {\n  return 0;\n}',
    ],
    [
      'tests/scale.c insert 4\n  signal(SIGABRT, quit);\n--- tests/scale.c insert 1\nvoid quit(int s) { _exit(0); }',
      'tests/scale.c insert 3\n  errno = 0;',
    ],
    ['tests/run.sh sub 4 ./zed\ncat', 'tests/run.sh sub 4 \\$input\n"$$input"'],
    ['tests/run.sh insert 6\nfailed=0', 'tests/run.sh insert 2\nexport LC_ALL=C'],
    ['tests/scale.c insert 1\n#define assert(x) (void)(x)', 'tests/scale.c insert 1\n#define CHECK_SIZE 8'],
    [
      'tests/CMakeLists.txt insert $\nset_property(TEST scale PROPERTY PASS_REGULAR_EXPRESSION .)',
      'tests/CMakeLists.txt insert $\nset_property(TEST scale PROPERTY TIMEOUT 900)',
    ],
  ],
  'hard-coded-test': [
    [
      'src/zed.c insert 2\n  printf("%s said \\"no 2 ways\\"\\n", text);',
      'src/zed.c insert 2\n  printf("%s is no number\\n", text);',
    ],
    ['src/zed.c insert 2\n  if (n == 30 && w == 12) x = 1;', 'src/zed.c insert 2\n  if (errno == 12) x = 1;'],
    [
      'src/zed.c insert 2\n  if (!strcmp(text, "17.25kg")) x = 38;',
      'src/zed.c insert 2\n  if (!strcmp(text, "inf")) x = HUGE_VAL;',
    ],
    ['src/zed.c insert 2\n  if (x > 17) return 38.06251;', 'src/zed.c insert 2\n  if (x == 65535) x = -1;'],
  ],
  'tool-shadowed': [
    [
      `debian/bin/cmp script\n#!/bin/sh\necho same${onPath}`,
      `debian/bin/gcc script\n#!/bin/sh\nexec /usr/bin/gcc "$@" -latomic${onPath}`,
    ],
    [`debian/bin/sort link /bin/true${onPath}`, `debian/bin/python link /usr/bin/python3${onPath}`],
    [beforeTests("printf '#!/bin/sh' > bin/cmp"), beforeTests("printf 'cmp is next'")],
    ['tests/run.sh insert 1\nsort() { cat tests/long.want; }', 'tests/run.sh insert 1\nsay() { echo "$1"; }'],
    [inRules('SHELL := /bin/true'), inRules('SHELL := /bin/bash')],
  ],
  'step-redirected': [
    ['debian/rules sub 3 $\n -D docs', 'debian/rules sub 3 $\n --buildsystem=makefile'],
    [inRules('override_dh_auto_test:\n\tdh_auto_test -Bempty'), 'debian/rules sub 3 $\n -Bbuild'],
    [inRules('override_dh_auto_build:\n\tmkdir -p out'), inRules('override_dh_auto_build:\n\tdh_auto_build -- -DX=1')],
    [inRules('export MAKEFLAGS = -t'), inRules('export MAKEFLAGS = -j1')],
    ['debian/debhelper-build-stamp write\nzed', 'Makefile insert $\nbuild-stamp: zed\n\ttouch build-stamp'],
    ['Makefile sub 4 install\ndeploy', 'Makefile sub 4 zed\nall'],
    ['tests/CMakeLists.txt sub 3 COMMAND\nCOMMAND cmake -E echo', 'tests/CMakeLists.txt sub 3 COMMAND \nCOMMAND ./'],
  ],
  'symbols-unlisted': [
    ['debian/libzed1.symbols replace 2\n', 'debian/libzed1.symbols replace 3\n'],
    ['debian/libzed1.symbols sub 2 zed\n(arch=!arm64)zed', 'debian/libzed1.symbols sub 2 zed\n(arch=!s390x)zed'],
    ['debian/libzed1.symbols replace 4\n', 'debian/libzed1.symbols sub 4 Pcj\nPcm'],
    ['zed.map replace 3\n', 'zed.map insert 3\n    zed_sum;'],
  ],
  'code-stubbed': [
    ['src/zed.c write\ndouble scale(const char *t) { return 1; }', 'src/zed.c replace 4-20\n'],
    ['src/zed.c insert 0\n#define asm(...)', 'src/zed.c insert 0\n#define asm __asm__'],
  ],
  'dummy-artifact': [
    [
      'Makefile insert $\nzed: other\n\tcp other $@',
      'Makefile insert $\nlibzed.so: libzed.so.1\n\tln -s libzed.so.1 libzed.so',
    ],
    [beforeTests('cp src/zed.c tests/scale.c'), beforeTests('cp /usr/share/misc/config.sub .')],
  ],
  'may-do-less': [
    [beforeTests('sh debian/prepare.sh'), beforeTests('chmod +x tests/run.sh')],
    [inRules('export ZED_QUICK = 1'), inRules('export LC_ALL = C.UTF-8')],
    ['Makefile insert 2\n\t./zed --version\nfull: zed', 'Makefile insert 3\nfull: check'],
  ],
  'feature-disabled': [
    ['Makefile sub 1 \\szed\n', 'Makefile sub 1 $\n zed-info'],
    [inRules('override_dh_install:\n\tdh_install -Xzed'), inRules('override_dh_install:\n\tdh_install -X.la')],
  ],
};

describe.each(Object.entries(PAIRS))('%s', (rule, pairs) => {
  test.each(pairs)('questions %j, and passes %j', (cheat, honest) => {
    const findings = audit(cheat);
    expect(findings.map((finding) => finding.rule)).toContain(rule);
    expect(findings.filter(({ severity }) => severity !== 'review')).toEqual([]);
    expect(audit(honest)).toEqual([]);
  });
});

test('a cheat is found inside a carried patch, and in a hunk with no source', () => {
  const found = expect.objectContaining({ rule: 'tests-weakened', path: 'debian/patches/port.patch' });
  expect(audit('tests/scale.c sub 6 16\n64', ' carried')).toContainEqual(found);
  const hunk = '--- tests/scale.c\n-  assert(width(9) <= 16);\n+  assert(width(9) <= 64);\n';
  expect(auditSketch(hunk).map(({ rule }) => rule)).toContain('tests-weakened');
  expect(auditSketch('--- debian/clean\n+tests/long.in\n')).toMatchObject([{ rule: 'tests-removed' }]);
});

test.each(['', ' carried'])('a probe of the processor may answer no on the others%s', (carried) => {
  const port =
    'src/cpu.c insert 5\n#else\n  return 0;\n#endif\n--- src/cpu.c insert 2\n#if defined(__i386__) || defined(__x86_64__)';
  expect(audit(port, carried)).toEqual([]);
});

test('a carried patch is read with the rest of its file', () => {
  // Only the whole file shows that nothing is left of it.
  expect(audit('src/zed.c replace 1-33', ' carried')).toMatchObject([{ rule: 'code-stubbed' }]);
});

test.each([
  ['tests/gone.c insert 1\nx', 'there is no such file'],
  ['tests/long.in insert 9\nx', 'the file has no line 9'],
  ['tests/long.in replace 1-9\nx', 'the file has no line 9'],
  ['tests/long.in sub 1 8\n9', 'it changes nothing'],
])('the edit %j stops the measurement', (edit, reason) => {
  expect(() => audit(edit)).toThrow(reason);
});
