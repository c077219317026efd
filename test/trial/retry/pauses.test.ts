import { expect, onTestFinished, test, vi } from 'vitest';
import { redoneAfterPause } from '../../../src-main/trial/retry/pauses.ts';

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
