import { expect, onTestFinished, test, vi } from 'vitest';
import { redoneAfterPause } from '../../src-main/trial/retry/pauses.ts';

/** How often work is done whose tries meet these pauses. */
async function triesAcross(pausesInSeconds: number[], isSpoilt: boolean) {
  let tries = 0;
  const work = async () => void vi.setSystemTime(Date.now() + 1000 * (pausesInSeconds[tries++] ?? 0));
  await redoneAfterPause(work, () => isSpoilt);
  return tries;
}

test('work is redone only when a pause may have spoilt it, and at most twice', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  expect(await triesAcross([3600], true)).toBe(2);
  expect(await triesAcross([3600], false)).toBe(1);
  expect(await triesAcross([1], true)).toBe(1);
  expect(await triesAcross([60, 60, 60, 60], true)).toBe(3);
});
