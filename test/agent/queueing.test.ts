import { expect, test } from 'vitest';
import { AgentClock } from '../../src-main/agent/run/clock.ts';
import { withQueueingExcused } from '../../src-main/agent/run/queueing.ts';

test.each([
  ['a native build', 0, 30],
  ['an emulated build', 20, 10],
])("the wait for the pod of %s is not on the agent's clock", async (_, pauseSeconds, charged) => {
  let nowMs = 0;
  const clock = new AgentClock(() => nowMs);
  const runner = withQueueingExcused({ kind: 'kubernetes', open: async () => (nowMs += 500_000) }, clock);
  clock.start();
  await clock.pauseFor(pauseSeconds, async () => {
    await runner.open({ signal: new AbortController().signal });
    nowMs += 30_000;
  });
  expect(clock.seconds()).toBe(charged);
});
