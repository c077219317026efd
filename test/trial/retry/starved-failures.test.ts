import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { CpuWatch } from '../../../src-main/sandbox/cpu/cpu-watch.ts';
import { rankSnapshot } from '../../../src-main/scoring/ranking/rank.ts';
import { weighFailure } from '../../../src-main/trial/retry/starved-failures.ts';
import { inboxOf } from '../../../src-main/workflows/triage/inbox/inbox.ts';
import { competitionOf, DOUBLE, resultsOf, rulesFile, teamFiles } from '../../support/competitions/competitions.ts';
import { scratchFolder } from '../../support/files/scratch.ts';

beforeEach(() => {
  vi.stubEnv('PATCHCOURT_TRUST_FAILURES', '');
  onTestFinished(() => void vi.unstubAllEnvs());
});

function weigh(canGoAlone: boolean, seconds: number, lostShare: number | null, message = 'It failed.') {
  try {
    const { underLoad } = weighFailure({ canGoAlone }, { seconds, lostShare }, { failure: { reason: 'x', message } });
    return underLoad ? 'in doubt' : 'stands';
  } catch (error) {
    return error.failedTry && 'tried again';
  }
}

test.each([
  [10, null, 'stands', 'stands'],
  [10, 0.1, 'stands', 'stands'],
  [10, 0.3, 'tried again', 'stands'],
  [10, 0.6, 'tried again', 'in doubt'],
  [0.3, 0.3, 'stands', 'stands'],
  [0.3, 0.8, 'tried again', 'in doubt'],
])('a failure after %s s that lost %s %s, and alone %s, whatever it says', (seconds, lostShare, beside, alone) => {
  for (const message of ['a.c:1: error', 'Terminated: timed out'])
    expect([weigh(true, seconds, lostShare, message), weigh(false, seconds, lostShare, message)]).toEqual([
      beside,
      alone,
    ]);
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

const failingOnce = () => `if mkdir '${scratchFolder({})}/seen'; then sleep 0.2; exit 1; fi`;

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

test('a failure under load that lasts counts, and waits in Triage', async () => {
  expect(await judgeUnderLoad('sleep 0.2; exit 1')).toMatchObject({
    label: 'incorrect',
    items: ['failed-under-load'],
    provisional: true,
  });
});

test('a test that the reference fails under load that lasts is not set aside', async () => {
  const files = { 'cases/double/tests/private/timed.sh': 'sleep 0.2; false\n' };
  expect(await judgeUnderLoad('echo 4', 'review', {}, files)).toEqual({
    items: ['machine-overloaded'],
    provisional: true,
  });
});

test('a test that is skipped for everybody is no failure under load', async () => {
  const suite = "sleep 0.2; echo 1..2; echo ok 1 - a; echo 'ok 2 - b # SKIP'";
  const judged = await judgeUnderLoad('echo $((n + n))', 'review', { suite });
  expect(judged).toMatchObject({ label: 'high-quality', items: [], provisional: false });
});
