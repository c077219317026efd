import { expect, test } from 'vitest';
import { findFirstError } from '../../../src-main/formats/log/first-error.ts';
import { logOf, numberedLines } from './support.ts';

const HARMLESS = `gcc -Wall -Werror -Werror=format-security -c error.c -o error.o
checking for error_at_line... no
conftest.c:12:10: fatal error: windows.h: No such file or directory
configure:4012: gcc -c conftest.c: error: probe
-- Performing Test HAS_SSE - Failed
/b/CMakeFiles/CMakeScratch/TryCompile-1/src.c:1:1: error: no SSE
a.c:3:5: warning: ignoring error: unused [-Wunused]
/usr/bin/ld: warning: creating DT_TEXTREL in a PIE
   12 |   puts("x.c:1: error: quoted");
make[1]: [Makefile:9: clean] Error 1 (ignored)
sh: 1: git: not found
+ echo 'error: none'
tests/test_error.py::test_error PASSED
# FAIL:  0
not ok 3 - later # TODO
`;

test.each([
  ['compiler', 'src/a.c:7:3: error: unknown type name ‘__m128’'],
  ['compiler', "a.c:2:9: error: unused variable 'x' [-Werror=unused-variable]"],
  ['compiler', "a.cpp:1:10: fatal error: 'xmmintrin.h' file not found"],
  ['compiler', "cc1: error: unrecognized command-line option '-msse2'"],
  ['compiler', '\x1b[01m\x1b[Ka.c:1:1:\x1b[m\x1b[K \x1b[01;31m\x1b[Kerror: \x1b[m\x1b[Kexpected'],
  ['compiler', "[   41s] a.s:9: Error: unknown mnemonic `cpuid'"],
  ['ld', "a.c:(.text+0x1c): undefined reference to `sqrt'"],
  ['ld', '/usr/bin/ld: cannot find -lquadmath: No such file or directory'],
  ['ld', 'ld.lld: error: undefined symbol: crc'],
  ['make', "make[2]: *** No rule to make target 'x86.o', needed by 'all'.  Stop."],
  ['make', 'Makefile:4: *** missing separator.  Stop.'],
  ['shell', '/bin/sh: 1: nasm: not found'],
  ['CMake', 'CMake Error at CMakeLists.txt:8 (message):'],
  ['configure', 'configure: error: cannot guess build type; you must specify one'],
  ['rpmbuild', 'error: File not found: /root/BUILDROOT/usr/lib/libz.so'],
  ['dpkg', 'dpkg-gensymbols: error: some symbols disappeared in the symbols file'],
  ['dpkg', 'dh_install: error: missing files, aborting'],
  ['pytest', 'E       assert 3 == 4'],
])('%s: %s', async (tool, line) => {
  const before = HARMLESS + numberedLines(4000);
  const { log } = await logOf(`${before}${line}\nmake: *** [Makefile:2: all] Error 2\n`);
  expect(await findFirstError(log)).toMatchObject({ tool, line: before.split('\n').length });
});

test("Ninja's notice gives way to the error that follows it", async () => {
  const { log } = await logOf('FAILED: a.o\ncc -c a.c\na.c:1:1: error: no\nninja: build stopped\n');
  expect(await findFirstError(log)).toMatchObject({ tool: 'compiler', line: 3 });
});

test('a log of warnings, flags and probes has no error', async () => {
  expect(await findFirstError((await logOf(HARMLESS)).log)).toBeNull();
});
