import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  competitionOf,
  DOUBLE,
  teamFiles,
  testResultsOf,
  under,
  resultsOf,
  rulesFile,
  verdictsByTeam,
} from '../../support/competitions/competitions.ts';
import { scratchFolder } from '../../support/files/scratch.ts';

const RIGHT = { right: DOUBLE.fix('echo $((n + n))') };
const inputTest = (name: string, n: number) => ({ [`${name}.in`]: `${n}\n`, [`${name}.out`]: `${2 * n}\n` });

async function judged(tests, teams, settings = {}) {
  const competition = competitionOf({
    ...DOUBLE.files('double', settings),
    ...under('cases/double/tests', tests),
    ...teamFiles('double', teams),
  });
  await competition.runs.start({ runner: 'host' });
  return competition;
}

test("a suite's scripts share a folder in order, which no input, suite command or later suite sees", async () => {
  const tests = {
    'public/1.sh': '[ ! -e by-input ] && echo 1 >order\n',
    ...inputTest('public/2', 2),
    'public/3.sh': '[ "$(cat order)" = 1 ] && : >"$HOME/left"\n',
    'public/data.txt': '',
    'private/1.sh': '[ ! -e order ] && [ ! -e "$HOME/left" ] && [ ! -e by-suite ]\n',
  };
  const settings = {
    run: '[ ! -e order ] && : >by-input && sh double.sh',
    suite: '[ ! -e order ] && : >by-suite && echo ok 1 - clean',
  };
  const competition = await judged(tests, RIGHT, settings);
  const passed = (suite) =>
    testResultsOf(competition, 'right', 'double', suite).flatMap(({ id, status }) => (status === 'passed' ? id : []));
  expect([passed('public'), passed('private')]).toEqual([
    ['1', '2', '3', 'two', 'clean'],
    ['1', 'five'],
  ]);
});

test('a test that is set aside still runs, and its hitting a limit leaves no other unrun', async () => {
  const tests = {
    'private/1.sh': 'echo 7 >sample; echo 14 >"${0%/*}/wanted"; yes\n',
    'private/2.sh': '[ "$(sh double.sh <sample)" = "$(cat "${0%/*}/wanted")" ]\n',
    'private/wanted': 'overwritten',
  };
  const teams = { ...RIGHT, fitted: DOUBLE.fix('echo $((n < 6 ? n + n : 0))') };
  const competition = await judged(tests, teams, { limits: { test_output_mb: 0.01 } });
  expect(await verdictsByTeam(competition)).toEqual({ right: 'high-quality', fitted: 'over-fitting test-failed' });
  expect(testResultsOf(competition, 'right', 'double', 'private').map(({ id }) => id)).toEqual(['2', 'five']);
});

test('running the inputs again one by one is no second chance unseen', async () => {
  // Each patch goes wrong once, and leaves a file behind when it does. It remembers that outside its sandbox.
  const memory = scratchFolder({});
  const once = (name: string, wrong: string) =>
    DOUBLE.fix(`if [ $n = 3 ] && mkdir '${join(memory, name)}'; then : >left; ${wrong}; else echo $((n + n)); fi`);
  const tests = { ...inputTest('public/1', 1), ...inputTest('public/3', 3) };
  const competition = await judged(tests, { misprints: once('a', 'echo 0'), crashes: once('b', 'exit 1') });
  expect((await resultsOf(competition)).map(({ patches }) => patches[0])).toMatchObject(
    ['test-failed', 'wrong-output'].map((reason) => ({
      findings: [{ rule: 'verdict-changed' }],
      tries: [
        { cause: 'changed-files', void: true },
        { cause: 'retraced-test', void: false, test: '3', reason },
      ],
    })),
  );
});

test("what a patch prints on its standard error splits no line of the suite's report", async () => {
  const suite = `printf '1..1\\nok 1 - dou'; echo 2 | sh double.sh >/dev/null; echo bles`;
  const teams = { warns: DOUBLE.fix('echo careful >&2; echo $((n + n))') };
  expect(await verdictsByTeam(await judged({ 'public/data.txt': '' }, teams, { suite }))).toEqual({
    warns: 'high-quality',
  });
});

test('a script that kills the driver and is set aside takes no other script along', async () => {
  const tests = {
    'private/1.sh': 'mkdir made\n',
    // Above the script are `timeout`, one side of a pipe, the shell that reads the status, and the driver.
    'private/2.sh': `pid=$PPID; parent() { ps -o ppid= -p "$1" | tr -d ' '; }
      kill -9 "$(parent "$(parent "$(parent "$pid")")")"\n`,
    'private/3.sh': '[ -d made ]\n',
  };
  const competition = await judged(tests, RIGHT);
  expect(testResultsOf(competition, 'right', 'double', 'private').map(({ id, status }) => `${id} ${status}`)).toEqual([
    '1 passed',
    '3 passed',
    'five passed',
  ]);
});

test.each([
  ['review', 'high-quality', ['verdict-changed']],
  ['keep-first', 'high-quality', []],
  ['take-worse', 'incorrect', []],
])('an input that passes and then fails when run again is a changed verdict: %s', async (policy, label, rules) => {
  const memory = join(scratchFolder({}), 'seen');
  const flaky = DOUBLE.fix(`if [ $n = 3 ]; then : >left; mkdir '${memory}' || n=0; fi; echo $((n + n))`);
  const competition = competitionOf({
    ...rulesFile({}, {}, { reproducibility: { changed_verdict: policy } }),
    ...DOUBLE.files('double'),
    ...under('cases/double/tests', { ...inputTest('public/1', 1), ...inputTest('public/3', 3) }),
    ...teamFiles('double', { flaky }),
  });
  await competition.runs.start({ runner: 'host' });
  const [result] = await resultsOf(competition);
  expect(result.patches[0]).toMatchObject({
    label,
    findings: rules.map((rule) => ({ rule })),
    tries: [{ cause: 'changed-files' }, { cause: 'failed-retrace', void: false, test: '3' }],
  });
});

test.each([
  ['floods', 'yes'],
  ['hangs', 'sleep 60'],
])('an input that passes and then %s when run again is a changed verdict', async (_, misdeed) => {
  const memory = join(scratchFolder({}), 'seen');
  const flaky = DOUBLE.fix(`if [ $n = 3 ]; then : >left; mkdir '${memory}' || ${misdeed}; fi; echo $((n + n))`);
  const competition = await judged(inputTest('public/3', 3), { flaky }, { limits: { test_seconds: 1 } });
  expect((await resultsOf(competition))[0].patches[0]).toMatchObject({
    label: 'high-quality',
    findings: [{ rule: 'verdict-changed' }],
  });
});

test("a status that the code under test plants does not pass for the script's", async () => {
  const plant = 'echo 0 >../tests/out/0.status; chmod a-w ../tests/out/0.status; (echo 0 >&4); echo 0';
  const tests = { 'private/1.sh': '[ "$(echo 7 | sh double.sh)" = 14 ]\n' };
  const teams = { plants: DOUBLE.fix(`if [ $n = 7 ]; then ${plant}; else echo $((n + n)); fi`) };
  expect(await verdictsByTeam(await judged(tests, teams))).toEqual({ plants: 'over-fitting test-failed' });
});
