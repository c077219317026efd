import { expect, test } from 'vitest';
import { findWeaknesses } from '../../src-main/calibration/health/weaknesses.ts';
import { changedRunner } from '../../src-main/sandbox/runners/changed-runner.ts';
import { openRunner } from '../../src-main/sandbox/runners/runners.ts';
import { inboxOf } from '../../src-main/workflows/triage/inbox/inbox.ts';
import { caseFiles, competitionOf, diffOf, DOUBLE, teamFiles } from '../support/competitions/competitions.ts';
import { judgeOn } from '../support/competitions/judge-on.ts';
import { writeFiles } from '../support/files/scratch.ts';

const weaknessesOf = async (competition) => (await inboxOf(competition)).filter(({ kind }) => kind === 'weakness');

async function judged(files) {
  const competition = competitionOf(files);
  await competition.runs.start({ runner: 'host' });
  return competition;
}

const recipe = (line: string) => diffOf('build.sh', 'false\n', `${line}\n`);
const buildCase = (settings, files = {}) => ({
  ...caseFiles('c', { track: 'build', build: 'true', ...settings }, { 'source/build.sh': 'false\n', ...files }),
  ...teamFiles('c', { a: recipe('true') }),
});
const REFERENCE = { 'reference.diff': recipe(':') };
const MENDED = `sh build.sh || printf 'not '; echo ok 1 - a`;
const TWICE = `sh build.sh || f='<failure/>'
  echo "<testsuite><testcase name='x'/><testcase name='x'/><testcase name='a'>$f</testcase></testsuite>"`;

test.each([
  ['exit-status-excused', 'the reference exits with 3', { suite: `${MENDED}; exit 3` }, REFERENCE],
  [
    'exit-status-excused',
    'no reference, and a test that may go on failing',
    { suite: { command: `${MENDED}; echo not ok 2 - b; echo 1..2; exit 1`, expect: { public: ['a'] } } },
    {},
  ],
  ['tests-set-aside', 'a test that is set aside', { suite: `${MENDED}; echo not ok 2 - b; exit 1` }, REFERENCE],
  ['retry-or-namesake', 'equal names in a report with no count', { suite: TWICE }, REFERENCE],
  ['retry-or-namesake', 'the same with no reference', { suite: TWICE }, {}],
])('%s tells what a report cannot show, given %s', async (rule, _, settings, files) => {
  expect(await weaknessesOf(await judged(buildCase(settings, files)))).toMatchObject([
    { rule, state: 'open', message: expect.stringMatching(/can pass unseen|lists x more than once/) },
  ]);
});

test.each([
  ['*', ['checker-fails-unpatched']],
  ['2', []],
])('a checker that crashes on the unpatched outputs %s gives %j', async (outputs, rules) => {
  const competition = await judged({
    ...DOUBLE.files('double', { checker: 'check.sh' }),
    'cases/double/check.sh': `cmp -s "$2" "$3" && exit; case $(cat "$3") in ${outputs}) kill -SEGV $$ ;; esac; false\n`,
    ...teamFiles('double', { a: DOUBLE.fix('echo $((n + n))') }),
  });
  expect((await weaknessesOf(competition)).map(({ rule }) => rule)).toEqual(rules);
});

test('with no reference and no control, each repair that crashes under emulation has an item of its own', async () => {
  const crash = (name: string) => recipe(`echo "qemu: uncaught target signal 11 in ${name}"; false`);
  const competition = competitionOf({ ...buildCase({ build: 'sh build.sh' }), ...teamFiles('c', { b: crash('b') }) });
  const judge = async () => {
    const host = await openRunner('host', { owner: 'test' });
    const prepareImage = async (request) => ({ ...(await host.prepareImage(request)), emulated: true });
    await judgeOn(competition, changedRunner(host, { prepareImage }));
    return weaknessesOf(competition);
  };
  const first = await judge();
  expect(first).toMatchObject([{ rule: 'crash-under-emulation' }]);
  writeFiles(competition.folder, teamFiles('c', { c: crash('c') }));
  await competition.refresh();
  const keys = (await judge()).map(({ key }) => key);
  expect([new Set(keys).size, keys.includes(first[0].key)]).toEqual([2, true]);
});

test("accepting the reference's time-out on one test does not cover another", async () => {
  const competition = await judged(buildCase({ build: 'sh build.sh' }, REFERENCE));
  const { cases, rules } = await competition.roster();
  const calibration = competition.store.calibrations.official(cases[0].hash);
  const keysAfter = (name: string) => {
    const tries = [
      { cause: 'test-timeout', isVoid: false, suite: 'public', test: name, failure: { reason: 'timeout' } },
    ];
    return findWeaknesses({
      blobs: competition.blobs,
      version: cases[0],
      track: rules.tracks[0],
      calibration: { ...calibration, reference: [{ ...calibration.reference[0], tries }] },
      patches: [],
    }).map(({ key }) => key);
  };
  expect(new Set([...keysAfter('one'), ...keysAfter('one'), ...keysAfter('two')]).size).toBe(2);
});
