import { expect, test } from 'vitest';
import { describeTie } from '../../src-renderer/features/ranking/tie-words.ts';

const cpu = { criterion: 'cpu', result: 'skipped', value: null };
const size = (result: string) => ({ criterion: 'patch-size', result, value: 3 });

test.each([
  [{ broken_by: 'patch-size', shared: false, steps: [cpu, size('decided')] }, 'By patch size, 3 lines'],
  [{ broken_by: 'patch-size', shared: true, steps: [size('decided')] }, 'Shared after patch size, 3 lines'],
  [{ broken_by: null, shared: true, steps: [size('equal'), cpu] }, 'Equal on patch size, 3 lines'],
  [{ broken_by: null, shared: true, steps: [cpu] }, 'Shared'],
])('a tie says what broke it, with the unit: %j', (tie, note) => {
  expect(describeTie(tie).note).toBe(note);
});
