import { expect, onTestFinished, test, vi } from 'vitest';
import { CpuWatch } from '../../../src-main/sandbox/cpu/cpu-watch.ts';
import { rankSnapshot } from '../../../src-main/scoring/ranking/rank.ts';
import { weighFailure } from '../../../src-main/trial/retry/starved-failures.ts';
import { showsTimer } from '../../../src-main/trial/retry/timer-signs.ts';
import { inboxOf } from '../../../src-main/workflows/triage/inbox/inbox.ts';
import { checkCases } from '../../../src-main/workflows/cases/check-cases.ts';
import { competitionOf, DOUBLE, resultsOf, rulesFile, teamFiles } from '../../support/competitions/competitions.ts';
import { scratchFolder } from '../../support/files/scratch.ts';

function weigh(canGoAlone: boolean, seconds: number, lostShare: number | null, hasSign: boolean) {
  const evidence = { seconds, lostShare, showsTimer: () => hasSign };
  try {
    const { underLoad } = weighFailure({ canGoAlone }, evidence, { failure: { reason: 'x', message: 'It failed.' } });
    return underLoad ? 'in doubt' : 'stands';
  } catch (error) {
    return error.failedTry && 'tried again';
  }
}

test.each([
  [10, null, true, 'tried again', 'stands'],
  [10, null, false, 'stands', 'stands'],
  [0.3, null, true, 'stands', 'stands'],
  [10, 0.1, true, 'stands', 'stands'],
  [10, 0.3, true, 'tried again', 'in doubt'],
  [10, 0.3, false, 'tried again', 'stands'],
  [10, 0.7, false, 'tried again', 'stands'],
  [10, 0.75, false, 'tried again', 'in doubt'],
  [2, 0.9, false, 'tried again', 'stands'],
  [0.3, 0.4, true, 'tried again', 'stands'],
  [0.8, 0.3, true, 'tried again', 'stands'],
  [0.8, 0.3, false, 'stands', 'stands'],
  [0.8, 0.2, true, 'stands', 'stands'],
  [0.3, 0.8, true, 'tried again', 'in doubt'],
  [0.3, 0.8, false, 'stands', 'stands'],
  [0.1, 0.8, true, 'stands', 'stands'],
])('a failure after %s s that lost %s (sign of a timer: %s): %s, and alone %s', (seconds, lost, hasSign, ...ends) => {
  expect([true, false].map((canGoAlone) => weigh(canGoAlone, seconds, lost, hasSign))).toEqual(ends);
});

const FRAME = '\tat org.junit.internal.runners.statements.FailOnTimeout$CallableStatement.call(FailOnTimeout.java:299)';

test.each([
  [124, '', true],
  [1, 'Terminated', true],
  [1, 'timeout 2 ./check || exit 1', true],
  [1, `org.junit.runners.model.TestTimedOutException: test timed out after 4000 milliseconds\n${FRAME}`, true],
  [1, `java.lang.AssertionError: expected:<1> but was:<2>\n${FRAME}`, false],
  [1, 'Tests run: 2, Failures: 1, Time elapsed: 0.1 s <<< FAILURE!', false],
  [2, 'a.c:1: fatal error: b.h: No such file or directory\ncompilation terminated.', false],
])('status %s with %j is a sign of a timer: %s', (exitCode, text, isSign) => {
  expect(showsTimer(exitCode, [null, Buffer.from(text)])).toBe(isSign);
});

/** Judges one patch on the host, with counters which say that everything lost 80% of its time. */
async function judgeUnderLoad(line: string, changed_verdict = 'review', settings = {}, files = {}) {
  const spy = vi.spyOn(CpuWatch.prototype, 'lostShare').mockReturnValue(0.8);
  onTestFinished(() => spy.mockRestore());
  const competition = competitionOf({
    ...rulesFile({}, { rebuttal: 'none' }, { reproducibility: { changed_verdict } }),
    ...DOUBLE.files('double', settings),
    ...files,
    ...teamFiles('double', { a: DOUBLE.fix(line) }),
  });
  await competition.runs.start({ runner: 'host' });
  const [{ patches }] = await resultsOf(competition);
  const { provisional } = rankSnapshot(await competition.snapshot()).tracks[1];
  return { ...patches[0], provisional, items: (await inboxOf(competition)).map(({ rule }) => rule) };
}

const failingOnce = () => `if mkdir '${scratchFolder({})}/seen'; then sleep 0.2; exit 124; fi`;

test.each([
  ['a test', 'review', {}],
  ['a test', 'take-worse', {}],
  ['a build', 'review', { build: 'echo 1 | sh double.sh' }],
])('%s that fails under load and passes alone goes to an organizer under %s', async (_, policy, settings) => {
  expect(await judgeUnderLoad(`${failingOnce()}; echo $((n + n))`, policy, settings)).toMatchObject({
    label: 'high-quality',
    tries: [{ cause: 'starved-failure', void: false }],
    items: ['verdict-changed'],
    provisional: true,
  });
});

test('an ordinary wrong answer on a busy machine stands', async () => {
  const judged = await judgeUnderLoad('sleep 0.2; echo 0');
  expect(judged).toMatchObject({ label: 'incorrect', items: [], provisional: false });
});

test('a failure that speaks of a timer under load that lasts counts, and waits in Triage', async () => {
  expect(await judgeUnderLoad('sleep 0.2; echo timed out; exit 1')).toMatchObject({
    label: 'incorrect',
    items: ['failed-under-load'],
    provisional: true,
  });
});

test('a test that the reference fails under load that lasts is not set aside', async () => {
  const files = { 'cases/double/tests/private/timed.sh': 'sleep 0.2; exit 124\n' };
  expect(await judgeUnderLoad('echo 4', 'review', {}, files)).toEqual({
    items: ['machine-overloaded'],
    provisional: true,
  });
});

test('a case whose unpatched program fails only under load waits in Triage', async () => {
  const build = "grep -q '((' double.sh || { sleep 0.2; exit 124; }";
  const judged = await judgeUnderLoad('echo $((n + n))', 'review', { build });
  expect(judged).toMatchObject({ items: ['failed-under-load'], provisional: true });
});

test('`check` warns of a case whose unpatched program fails only under load', async () => {
  const spy = vi.spyOn(CpuWatch.prototype, 'lostShare').mockReturnValue(0.8);
  onTestFinished(() => spy.mockRestore());
  const build = "grep -q '((' double.sh || { sleep 0.2; exit 124; }";
  const competition = competitionOf({ ...rulesFile(), ...DOUBLE.files('double', { build }) });
  const [{ warnings }] = await checkCases(competition, { runner: 'host', tries: 1 });
  expect(warnings.map(({ reason }) => reason)).toContain('unpatched-under-load');
});

test('a test that is skipped for everybody is no failure under load', async () => {
  const suite = "sleep 0.2; echo 1..2; echo ok 1 - a; echo 'ok 2 - timeout # SKIP'";
  const judged = await judgeUnderLoad('echo $((n + n))', 'review', { suite });
  expect(judged).toMatchObject({ label: 'high-quality', items: [], provisional: false });
});
