import { existsSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { redoneAfterPause } from '../../../src-main/trial/retry/pauses.ts';
import { competitionOf, DOUBLE, resultsOf, teamFiles, under } from '../../support/competitions/competitions.ts';
import { scratchFolder } from '../../support/files/scratch.ts';
import { checked, HOST, rule } from '../../workflows/rebuttal/support.ts';

/** The causes of the earlier tries of work whose tries meet these delays. In a stall, the event loop is at work. */
async function triesAcross(delaysInSeconds: number[], { isSpoilt = true, isStall = false, isResumed = false } = {}) {
  vi.useFakeTimers({ toFake: ['Date'] });
  let [turn, active] = [0, 0];
  const busy = vi.spyOn(performance, 'eventLoopUtilization').mockImplementation(() => ({ active }));
  onTestFinished(() => (busy.mockRestore(), void vi.useRealTimers()));
  const work = async () => {
    const delayMs = 1000 * (delaysInSeconds[turn++] ?? 0);
    vi.setSystemTime(Date.now() + delayMs);
    if (isStall) active += delayMs;
    if (isResumed) process.emit('SIGCONT');
  };
  const causes = [];
  const context = { signal: new AbortController().signal, onTry: ({ cause }) => causes.push(cause) };
  await redoneAfterPause(context, work, () => (isSpoilt ? {} : null));
  return causes;
}

test('work is redone only when a pause may have spoilt it, and the third pause is an organizer fault', async () => {
  expect(await triesAcross([3600])).toEqual(['pause']);
  expect(await triesAcross([3600], { isSpoilt: false })).toEqual([]);
  expect(await triesAcross([1])).toEqual([]);
  await expect(triesAcross([60, 60, 60])).rejects.toMatchObject({ reason: 'judge-paused' });
});

test('a stall of the event loop is no pause, unless the process was suspended in it', async () => {
  expect(await triesAcross([60], { isStall: true })).toEqual([]);
  expect(await triesAcross([60], { isStall: true, isResumed: true })).toEqual(['pause']);
});

test.each([
  [3600, true],
  [1, undefined],
])(
  'after a delay of %d s, whether a time-out that the work itself tried again is in doubt is %s',
  async (seconds, isInDoubt) => {
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const tries = [];
    const work = async ({ onTry }) => {
      onTry({ cause: 'test-timeout', isVoid: false });
      vi.setSystemTime(Date.now() + 1000 * seconds);
    };
    await redoneAfterPause(
      { signal: new AbortController().signal, onTry: (each) => tries.push(each) },
      work,
      () => null,
    );
    expect(tries).toEqual([{ cause: 'test-timeout', isVoid: false, isInDoubt }]);
  },
);

/** The clock leaps an hour as each of the paths appears. */
function sleepWhenMade(...paths: string[]) {
  const { now } = Date;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + 3_600_000 * paths.filter(existsSync).length);
  onTestFinished(() => clock.mockRestore());
}

test('a patch that fails during a pause and then passes goes to an organizer', async () => {
  const seen = `${scratchFolder({})}/seen`;
  const competition = competitionOf({
    ...DOUBLE.files(),
    ...teamFiles('double', { flaky: DOUBLE.fix(`! mkdir ${seen} || exit 1; echo $((n + n))`) }),
  });
  sleepWhenMade(seen);
  await competition.runs.start({ runner: 'host' });
  expect((await resultsOf(competition))[0].patches).toMatchObject([
    { label: 'high-quality', findings: [{ rule: 'verdict-changed' }], tries: [{ cause: 'failed-in-pause' }] },
  ]);
});

test('an adversarial input or script that fails during a pause and then passes kills no patch', async () => {
  const seen = scratchFolder({});
  const competition = competitionOf({
    ...DOUBLE.files(),
    ...teamFiles('double', { a: DOUBLE.fix(`[ $n -lt 0 ] && mkdir ${seen}/$n && exit 1; echo $((n + n))`) }),
    ...under('rebuttals/rival/double', { 'a.in': '-3\n', 'a.out': '-6\n', 'b.sh': 'echo -4 | sh double.sh\n' }),
  });
  sleepWhenMade(`${seen}/-3`, `${seen}/-4`);
  await competition.runs.start(HOST);
  await checked(competition);
  await rule(competition, 'accept', 'rival/double/a', 'rival/double/b');
  expect((await competition.snapshot()).adversarial).toMatchObject(
    Array(2).fill({ passed: true, doubt: 'failure-in-doubt' }),
  );
  expect((await resultsOf(competition))[0].patches).toMatchObject([
    { label: 'high-quality', findings: [{ rule: 'verdict-changed' }] },
  ]);
});
