import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { compareFailures, findLack } from '../../../src-main/formats/log/failure/compare-failures.ts';
import { readFailure } from '../../../src-main/formats/log/failure/read-failure.ts';
import { streamSuppliedLog } from '../../../src-main/formats/log/log-bytes.ts';
import { logOf, numberedLines } from './support.ts';

async function* inPieces(text: string) {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += 7) yield await Promise.resolve(bytes.subarray(at, at + 7));
}

const read = (text: string) => readFailure(inPieces(text));
const MAKE = '\nmake: *** [Makefile:2: all] Error 1\n';
const compare = async (recorded: string, observed: string) =>
  compareFailures(await read(recorded + MAKE), await read(observed + MAKE));

test.each([
  [
    'folders and quotes',
    '/<<PKGBUILDDIR>>/a.c:7:3: error: unknown type name ‘__m128’',
    "../a.c:7:3: error: unknown type name '__m128'",
  ],
  ['times and colours', '[  41s] a.c:1:2: error: #error no\r', '\x1b[01ma.c:1:2:\x1b[m \x1b[31merror: \x1b[m#error no'],
  [
    'options',
    "aarch64-linux-gnu-gcc-9: error: unrecognized command line option '-m64'",
    'cc: error: unrecognized command-line option ‘-m64’',
  ],
  [
    'headers',
    "b.c:1:10: fatal error: 'cpuid.h' file not found",
    'a.c:4:10: fatal error: cpuid.h: No such file or directory',
  ],
  [
    'wording',
    "a.c:9:3: error: use of undeclared identifier 'REG_RIP'",
    "a.c:9:5: error: 'REG_RIP' undeclared (first use in this function)",
  ],
  ['linkers', "a.c:(.text+0x1c): undefined reference to `crc'", 'ld.lld: error: undefined symbol: crc'],
  [
    'the name of the linker',
    '/usr/bin/ld: a.o: relocation R can not be used',
    '/usr/bin/x86_64-linux-gnu-ld.bfd: a.o: relocation R can not be used',
  ],
  [
    'temporary files',
    "/tmp/ccA1b2C3.s:9: Error: unknown mnemonic `cpuid'",
    "/tmp/ccZ9y8X7.s:31: Error: unknown mnemonic `cpuid'",
  ],
  ['the order of jobs', 'a.c:1:1: error: one\nb.c:2:1: error: two', 'b.c:2:1: error: two'],
  [
    'CMake releases',
    'CMake Error at /usr/share/cmake-3.16/F.cmake:146 (message):\n  No SSE',
    'CMake Error at /usr/share/cmake-3.25/F.cmake:230 (message):\n  No SSE',
  ],
  [
    'values in a test',
    'E   assert 3 == 4\nFAILED t.py::test_a - assert 3',
    'E   assert 5 == 4\nFAILED t.py::test_a - assert 5',
  ],
  ['test times', ' 3/9 crc   FAIL   0.52s', ' 1/9 crc   FAIL   1.07s'],
  [
    'debhelper releases',
    'dh_install: Cannot find (any matches for) "usr/lib/a.so" (tried in .)',
    'dh_install: warning: Cannot find (any matches for) "usr/lib/a.so" (tried in ., debian/tmp)',
  ],
  ['shells', '/bin/sh: 1: nasm: not found', '/bin/bash: line 1: nasm: command not found'],
  [
    'an unknown tool',
    'This processor is not supported.',
    'make[1]: Entering directory\nThis processor is not supported.',
  ],
  [
    'a harmless error in an earlier step',
    '   dh_auto_clean\nx.c:1:1: error: old\n   dh_auto_test\nFAIL: crc',
    '   dh_auto_test -a\nFAIL: crc',
  ],
])('the same failure, despite %s', async (_, recorded, observed) => {
  expect([await compare(recorded, observed), await compare(observed, recorded)]).toEqual(['same', 'same']);
});

test.each([
  [
    'header',
    'a.c:1:1: fatal error: cpuid.h: No such file or directory',
    'a.c:1:1: fatal error: zlib.h: No such file or directory',
  ],
  ['file', "a.c:1:1: error: expected ';'", "b.c:1:1: error: expected ';'"],
  ['name', "a.c:1:1: error: unknown type name 'u128'", "a.c:1:1: error: unknown type name 'bool'"],
  ['test', 'error: expected by a test\nFAIL: test1', 'error: expected by a test\nFAIL: test2'],
  [
    'error after a shared, harmless one',
    'error: expected by a test\nFAIL: test1',
    'error: expected by a test\nstopped',
  ],
  [
    'CMake message',
    'CMake Error at CMakeLists.txt:8 (message):\n  No SSE',
    'CMake Error at CMakeLists.txt:8 (message):\n  No zlib',
  ],
  ['place in Rust', 'error[E0308]: mismatched types\n --> a.rs:3:1', 'error[E0308]: mismatched types\n --> b.rs:9:1'],
  [
    'test after an expected error',
    '   dh_auto_test\nt.c:1:1: error: no\nFAIL: a',
    '   dh_auto_test\nt.c:1:1: error: no\nFAIL: b',
  ],
  ['stage', '   dh_auto_build\na.c:1:1: error: no', '   debian/rules override_dh_auto_test\na.c:1:1: error: no'],
  [
    'step, after a shared error',
    'Executing(%build): sh\nFAIL: a\nExecuting(%check): sh\nFAIL: b',
    'Executing(%build): sh\nFAIL: a',
  ],
  ['end, with no known error', 'a.c:1:1: error: no', 'cd: nowhere'],
])('another %s is another failure', async (_, recorded, observed) => {
  expect([await compare(recorded, observed), await compare(observed, recorded)]).toEqual(['different', 'different']);
});

test.each([
  ['a.c:3:1: error: impossible constraint in asm', 'a.c:3:9: error: invalid output constraint'],
  ['FAIL: crc', 'FAIL: crc\nFAIL: locale'],
  ['a.c:9:1: error: no SSE', 'a.c:2:1: error: no bool\na.c:9:1: error: no SSE'],
  ['one\n\ttail -v -n +0 config.log\ngcc: error: no -V', 'two\n\ttail -v -n +0 config.log\ngcc: error: no -V'],
  ['It broke.', 'Giving up.'],
  ['', ''],
])('it cannot tell "%s" from "%s"', async (recorded, observed) => {
  expect(await compare(recorded, observed)).toBe('unclear');
});

test.each([
  'sh: 1: cmake: not found',
  `make[1]: nasm: No such file or directory${MAKE}`,
  'dpkg-checkbuilddeps: error: Unmet build dependencies: libz-dev',
  'error: Failed build dependencies:\n\tzlib-devel is needed by a-1-1.aarch64',
  `g++: fatal error: Killed signal terminated program cc1plus${MAKE}`,
])('the environment lacks something in "%s", unless that is what was recorded', async (log) => {
  const failure = await read(log);
  expect(findLack(failure, [])).toMatchObject({ line: 1, category: 'environment' });
  expect(findLack(failure, failure)).toBeNull();
});

test.each([
  `sh: 1: git: not found\ncc -c a.c\na.c:1:1: error: no${MAKE}`,
  `sh: 1: git: not found\n${numberedLines(5)}stopped${MAKE}`,
])('a missing tool that the build survives is no lack', async (log) => {
  expect(findLack(await read(log), [])).toBeNull();
});

test.each([
  ['plain', (text: string) => text],
  ['gzipped', (text: string) => gzipSync(text)],
  ['UTF-16', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
])('a %s log is read past an endless line, and not into the report after the build', async (_, pack) => {
  const end = 'dpkg-buildpackage: error: debian/rules binary subprocess returned exit status 2\nerror: cleaning up\n';
  const { path } = await logOf(
    pack(`   dh_auto_test\n${'x'.repeat(300_000)}\n${numberedLines(20_000)}Aborted${MAKE}${end}`),
  );
  expect((await readFailure(streamSuppliedLog(path)))[0]).toMatchObject({
    text: 'Aborted',
    line: 20_003,
    stage: 'test',
    category: 'test',
  });
});
