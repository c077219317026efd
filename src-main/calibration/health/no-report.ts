import { stripVTControlCharacters } from 'node:util';
import {
  readJson,
  SUITE_PRESETS,
  SUITES,
  type Blobs,
  type CaseSettings,
  type SuiteName,
  type SuitePreset,
  type TestResult,
  type TrialFacts,
} from '../../model/index.ts';
import { WHOLE_SUITE } from '../../trial/index.ts';
import { unlessLost } from '../reference-results.ts';

const SHOWN = { linesAtEachEnd: 15, lineCharacters: 300 };

const LACKS_RUNNER = /: (command )?not found$|No module named '?pytest|Could not find or load main class org\.junit/m;
const DOES_NOT_COMPILE = /\.(java|c|cc|cpp|h):\d+:(\d+:)? (fatal )?error|^SyntaxError|^CMake Error/m;
const RAN_TESTS = /Tests run: [1-9]|OK \([1-9]|\b[1-9]\d* (passed|passing|tests successful)|^Ran [1-9]|% tests passed/m;

const WHAT_IS_A_TEST: Record<SuitePreset, string> = {
  pytest: 'pytest runs the functions test_* in files named test_*.py or *_test.py.',
  junit: 'JUnit runs the methods marked @Test in .java files.',
  mocha: 'mocha runs the calls of it() in .js, .cjs and .mjs files.',
  ctest: 'ctest runs what a CMakeLists.txt adds with add_test().',
  prove: 'prove runs files named *.t.',
};

function cureFor({ preset, reports }: NonNullable<CaseSettings['suite']>, printed: string): string {
  if (LACKS_RUNNER.test(printed))
    return 'A program is missing. Add its package to "packages", or install it in the image.';
  if (DOES_NOT_COMPILE.test(printed)) return 'The tests do not compile. Mend them, or add the library that they use.';
  if (reports !== undefined) return `No report with a test is in ${reports.join(' or ')}. Check "suite.reports".`;
  if (preset !== undefined && !RAN_TESTS.test(printed)) return WHAT_IS_A_TEST[preset];
  return (
    'The command must print JUnit XML or TAP, write it to $PATCHCOURT_REPORT, or leave it where "suite.reports" says. ' +
    `A "suite.preset" does so for ${SUITE_PRESETS.join(', ')}.`
  );
}

/** A compiler says what is wrong first, and a test runner last. */
function excerptOf(printed: string): string {
  const { linesAtEachEnd: count, lineCharacters } = SHOWN;
  const lines = printed.split(/\r?\n/);
  const gap = `[${lines.length - 2 * count} lines left out]`;
  const kept = lines.length > 2 * count + 1 ? [...lines.slice(0, count), gap, ...lines.slice(-count)] : lines;
  return kept.map((line) => line.slice(0, lineCharacters)).join('\n');
}

export interface MissingReport {
  suite: SuiteName;
  /** How the command ended. */
  message: string;
  cure: string;
  /** What the command printed. It may quote private tests, so it is for organizers and is never stored in a message. */
  output: string;
}

/** The first suite whose command reported no test in one of the trials, or null. */
export function findMissingReport(
  blobs: Blobs,
  settings: CaseSettings,
  trials: readonly TrialFacts[],
): MissingReport | null {
  if (settings.suite === undefined) return null;
  for (const [suite, facts] of SUITES.flatMap((name) => trials.map(({ suites }) => [name, suites[name]] as const))) {
    if (!facts?.failure) continue;
    const results = unlessLost(() => readJson(blobs, facts.results) as TestResult[]) ?? [];
    const { failure, output } = results.find(({ id }) => id === WHOLE_SUITE) ?? {};
    if (failure?.reason !== 'test-not-reported' || !output) continue;
    const printed = stripVTControlCharacters(unlessLost(() => blobs.read(output).toString()) ?? '').trim();
    const shown = printed === '' ? '(It printed nothing.)' : excerptOf(printed);
    return { suite, message: failure.message, cure: cureFor(settings.suite, printed), output: shown };
  }
  return null;
}
