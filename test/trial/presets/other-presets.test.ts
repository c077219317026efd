import { expect, test } from 'vitest';
import {
  caseFiles,
  competitionOf,
  diffOf,
  teamFiles,
  under,
  verdictsByTeam,
} from '../../support/competitions/competitions.ts';
import { describeDocker } from '../../support/engines/engines.ts';
import { isTooLong, lacksProgram } from '../../support/engines/rig.ts';

interface Example {
  path: string;
  program: (body: string) => string;
  /** The files of a suite that tries the program on `n`. */
  tests: (n: number) => Record<string, string>;
  others?: Record<string, string>;
}

const EXAMPLES: Record<string, Example> = {
  pytest: {
    path: 'src/twice.py',
    program: (body) => `def twice(n): return ${body}\n`,
    tests: (n) => ({ 'test_it.py': `from twice import twice\ndef test_it(): assert twice(${n}) == ${2 * n}\n` }),
  },
  mocha: {
    path: 'twice.cjs',
    program: (body) => `module.exports = (n) => ${body};\n`,
    tests: (n) => ({
      'it.cjs': `it('doubles', () => require('assert').equal(require('../../twice.cjs')(${n}), ${2 * n}));\n`,
      'data/sample.js': 'This is no test.',
    }),
  },
  ctest: {
    path: 'twice.c',
    program: (body) => `int twice(int n) { return ${body}; }\n`,
    others: { 'source/CMakeLists.txt': 'cmake_minimum_required(VERSION 3.13)\nproject(p C)\nadd_library(p twice.c)' },
    tests: (n) => ({
      'CMakeLists.txt': 'add_executable(it it.c)\ntarget_link_libraries(it p)\nadd_test(NAME doubles COMMAND it)\n',
      'it.c': `int twice(int);\nint main(void) { return twice(${n}) != ${2 * n}; }\n`,
    }),
  },
  prove: {
    path: 'lib/Twice.pm',
    program: (body) => `sub twice { my $n = shift; ${body.replaceAll('n', () => '$n')} }\n1;\n`,
    tests: (n) => ({
      'a.t': 'use Test::More tests => 1;\nuse_ok("Twice");\n',
      'b.t': `use Test::More;\nuse Twice;\nis(twice(${n}), ${2 * n}, 'doubles');\ndone_testing;\n`,
    }),
  },
};

async function expectJudged(preset: string, runner: 'docker' | 'host') {
  const { path, program, tests, others } = EXAMPLES[preset]!;
  const fix = (body: string) => diffOf(path, program('n'), program(body));
  const files = { ...others, [`source/${path}`]: program('n'), 'reference.diff': fix('n + n') };
  const competition = competitionOf({
    ...caseFiles(
      'twice',
      { track: 'repair', suite: { preset } },
      { ...files, ...under('tests/public', tests(2)), ...under('tests/private', tests(5)) },
    ),
    ...teamFiles('twice', { right: fix('n + n'), squares: fix('n * n') }),
  });
  await competition.runs.start({ runner });
  expect(await verdictsByTeam(competition)).toEqual({ right: 'high-quality', squares: 'over-fitting test-failed' });
}

describeDocker('the pytest preset', () => test('is all that a case needs', () => expectJudged('pytest', 'docker')));

// Each needs an image of its own, which takes a minute to build.
describeDocker('in its own image', () => {
  test.skipIf(isTooLong('three presets in their own images')).each(['mocha', 'ctest', 'prove'])(
    'the %s preset is all that a case needs',
    (preset) => expectJudged(preset, 'docker'),
    1_800_000,
  );
});

for (const preset of ['mocha', 'ctest', 'prove']) {
  test.skipIf(lacksProgram(preset, `the ${preset} preset`))(`the ${preset} preset is all that a case needs`, () =>
    expectJudged(preset, 'host'),
  );
}
