import type { Architecture } from '../../../src-main/model/architecture.ts';
import { C, PYTHON } from '../../support/engines/images.ts';
import { range } from '../row.ts';

export type Files = Record<string, string>;

/** One case, which every side of a comparison judges in its own way. */
export interface Workload {
  settings: { packages: string[]; arch?: Architecture; build?: string; artifacts?: string[]; run?: string };
  source: Files;
  /** The changed files of a repair that passes; each number gives another tree. */
  repair: (number: number) => Files;
  /** Changes that must fail, on which the sides must agree as well. */
  failures: Files[];
  tests: ({ name: string; input: string; output: string } | { name: string; pytest: string })[];
}

const doubling = (factor: string, mark = '') => `#include <stdio.h>
${mark}
int main(void) {
  long n;
  if (scanf("%ld", &n) != 1) return 1;
  printf("%ld\\n", n * ${factor});
  return 0;
}
`;

const doublingTests = (count: number) =>
  range(count).map((at) => ({ name: `t${at}`, input: `${at + 1}\n`, output: `${2 * (at + 1)}\n` }));

export function smallProgram(tests: number): Workload {
  return {
    settings: { packages: C, build: 'gcc -O1 -o double double.c', artifacts: ['double'], run: './double' },
    source: { 'double.c': doubling('1') },
    repair: (number) => ({ 'double.c': doubling('2', `const int variant = ${number};`) }),
    failures: [{ 'double.c': doubling('3') }, { 'double.c': doubling('undeclared') }],
    tests: doublingTests(tests),
  };
}

export function pythonModule(tests: number): Workload {
  const module = (factor: string, mark = '') => `${mark}\n\n\ndef double(n):\n    return n * ${factor}\n`;
  return {
    settings: { packages: PYTHON },
    source: { 'double.py': module('1') },
    repair: (number) => ({ 'double.py': module('2', `VARIANT = ${number}`) }),
    failures: [{ 'double.py': module('3') }],
    tests: range(tests).map((at) => ({
      name: `test_${at}`,
      pytest: `from double import double\n\n\ndef test_double():\n    assert double(${at + 1}) == ${2 * (at + 1)}\n`,
    })),
  };
}

/** Loops and branches, 16 lines for each function, like a file of an ordinary library. */
function unit(at: number, functionCount: number, mark = '') {
  const functions = range(functionCount).map(
    (each) => `unsigned long digest_${at}_${each}(const char *text, size_t count) {
  unsigned long sum = ${at * 131 + each}, seen[16];
  memset(seen, 0, sizeof seen);
  for (size_t i = 0; i < count; i++) {
    switch (text[i] % 4) {
      case 0: sum = sum * ${33 + 2 * each} + text[i]; break;
      case 1: sum ^= sum >> ${each + 3}; break;
      case 2: sum += strtoul(text + i, NULL, 10); break;
      default: seen[sum % 16] += i;
    }
  }
  for (int k = 0; k < 16; k++) if (seen[k] > ${each}) sum += seen[k] * k;
  if (sum == 0) fprintf(stderr, "unit ${at}: %zu bytes\\n", count);
  return sum;
}
`,
  );
  return `#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n${mark}\n${functions.join('\n')}`;
}

/** A program of many files under make. The fault is in the first unit, and each repair changes that one file. */
export function manyFiles(files: number, arch?: Architecture, functionCount = 8): Workload {
  const first = (factor: string, mark = '') =>
    unit(0, functionCount, `${mark}\nlong factor(void) { return ${factor}; }`);
  const makefile = 'CFLAGS = -O2 -Wall\ndouble: $(patsubst %.c,%.o,$(wildcard *.c))\n\t$(CC) -o $@ $^\n';
  return {
    settings: { packages: C, arch, build: 'make', artifacts: ['double'], run: './double' },
    source: {
      Makefile: makefile,
      'main.c': doubling('factor()', 'long factor(void);'),
      ...Object.fromEntries(
        range(files - 1).map((at) => [`unit${at}.c`, at === 0 ? first('1') : unit(at, functionCount)]),
      ),
    },
    repair: (number) => ({ 'unit0.c': first('2', `const int variant = ${number};`) }),
    failures: [{ 'unit0.c': first('3') }],
    tests: doublingTests(2),
  };
}

/** A tree whose build does next to nothing, so that all the time goes into moving it. No two files are equal. */
export function largeTree(files: number, bytes: number): Workload {
  const pathOf = (at: number) => `d${Math.floor(at / 30)}/f${at}.txt`;
  const script = (first: string) => `${first}\ncp ${pathOf(files - 1)} tool\n`;
  const filler = range(files).map((at) => [pathOf(at), ''.padEnd(bytes / files, `a line of file ${at}\n`)]);
  return {
    settings: { packages: C, build: 'sh -e build.sh', artifacts: ['tool'] },
    source: { ...Object.fromEntries(filler), 'build.sh': script('false') },
    repair: (number) => ({ 'build.sh': script(`VARIANT=${number}`) }),
    failures: [{ 'build.sh': script('exit 1') }],
    tests: [],
  };
}
