import { expect, test } from 'vitest';
import { priorityOf } from '../../src-main/judge/queue/priority.ts';

test('quick cases go first in their order, and then the longest', () => {
  const cases = [60, 5, 3600, 0, 600].map((seconds, place) => {
    const trial = { build: { seconds: seconds / 2 }, suites: { public: null, private: { seconds: seconds / 2 } } };
    return { seconds, priority: priorityOf({ reference: [], asItStands: trial }, place, 5) };
  });
  expect(cases.sort((a, b) => a.priority - b.priority).map(({ seconds }) => seconds)).toEqual([5, 0, 3600, 600, 60]);
});
