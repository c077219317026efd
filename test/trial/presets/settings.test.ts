import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadTestSets } from '../../../src-main/trial/prepare-case.ts';
import { checkCases } from '../../../src-main/workflows/cases/check-cases.ts';
import { createCase } from '../../../src-main/workflows/cases/new-case.ts';
import { caseFiles, competitionOf, DOUBLE } from '../../support/competitions/competitions.ts';
import { scratchFolder } from '../../support/files/scratch.ts';

function withCase(settings: object, files = {}) {
  return competitionOf(
    caseFiles('a', { track: 'repair', ...settings }, { 'source/double.sh': DOUBLE.broken, ...files }),
  );
}

const read = (settings: object) => withCase(settings).roster();

test("a case's own settings go before its preset's, and written out as in a kit they read the same", async () => {
  const [own] = (await read({ suite: { preset: 'JUnit' }, packages: ['libguava-java'], build: 'ant' })).cases;
  expect(own.settings).toMatchObject({ packages: ['default-jdk-headless', 'junit5', 'libguava-java'], build: 'ant' });
  expect((await read(own.settings)).cases[0].hash).toBe(own.hash);
  const [withImage] = (await read({ suite: { preset: 'junit', command: 'mine' }, image: 'my/java' })).cases;
  expect([withImage.settings.packages, withImage.settings.suite.command]).toEqual([undefined, 'mine']);
});

test.each([
  [{ preset: 'junit5' }, 'Did you mean "junit"?'],
  [{ folder: 'tests' }, 'does not say how to run'],
  [{ command: 'x', reports: '../out' }, 'leads out of the source'],
  [{ command: 'x', reports: ['out', '**/*'] }, 'matches the source itself'],
  [{ command: 'x', reports: '$HOME/out' }, 'has more than'],
])('the suite %j is refused', async (suite, words) => {
  const [{ problem }] = (await read({ suite })).brokenCases;
  expect(`${problem.cause} ${problem.cure}`).toContain(words);
});

test('a new case takes a preset and its tests', async () => {
  const competition = competitionOf({});
  const dropped = scratchFolder({ 'source/A.java': '', 'open/a/ATest.java': '', 'BTest.java': '' });
  const tests = { public: join(dropped, 'open'), private: join(dropped, 'BTest.java') };
  const form = { track: 'repair', preset: 'junit' };
  await createCase(competition, { id: 'a', form, source: join(dropped, 'source'), fix: null, tests });
  const [version] = (await competition.roster()).cases;
  const sets = loadTestSets(competition.blobs, version);
  expect([version.settings.suite.preset, sets.public.files[0].path, sets.private.files[0].path]).toEqual([
    'junit',
    'a/ATest.java',
    'BTest.java',
  ]);
});

test.each([
  ['no-such-runner', /no-such-runner.*not found/, 'Add its package'],
  ['echo "OK (3 tests)"', /^OK \(3 tests\)$/, 'must print JUnit XML or TAP'],
  [{ command: 'true', reports: 'out' }, /printed nothing/, 'No report with a test is in out'],
])('when %j reports no test, a check shows its output and the cure', async (suite, output, cure) => {
  const competition = withCase({ suite }, { 'reference.diff': DOUBLE.fix('echo 4') });
  const [{ problems }] = await checkCases(competition, { runner: 'host', tries: 1 });
  expect(problems[0]).toMatchObject({ message: expect.stringContaining(cure), output: expect.stringMatching(output) });
});

test('with no reference that is a warning', async () => {
  const [{ warnings }] = await checkCases(withCase({ suite: 'echo Nothing to do' }), { runner: 'host', tries: 1 });
  expect(warnings.find(({ reason }) => reason === 'no-report')?.output).toBe('Nothing to do');
});
