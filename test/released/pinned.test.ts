import { expect, test } from 'vitest';
import { breaches, formatPinned, markHashes } from './replay/pinned.ts';

const PINNED = { rows: [{ team: 'a', note: null, id: 'item-<hex8>' }] };
const ROW = { team: 'a', note: null, id: 'item-0123abcd' };

test('a field may be added, also within a list', () => {
  expect(breaches(PINNED, { rows: [{ ...ROW, more: 1 }], more: 1 })).toEqual([]);
});

test.each([
  ['a lost field', [{ ...ROW, note: undefined }]],
  ['a changed value', [{ ...ROW, team: 'b' }]],
  ['a changed type', [{ ...ROW, id: 7 }]],
  ['a hash of another length', [{ ...ROW, id: 'item-0123abcd0' }]],
  ['a lost item', []],
  ['another item', [ROW, ROW]],
  ['a map for a list', { 0: ROW }],
])('%s is a breach', (_, rows) => {
  expect(breaches(PINNED, { rows })).toHaveLength(1);
});

test('only hashes that differ between two passes are marked', () => {
  expect(markHashes(['0123abcd 11111111 a'], ['0123abcd 22222222 b'])).toEqual(['0123abcd <hex8> a']);
});

test('a formatted recording reads back whole', () => {
  const value = { rows: Array(30).fill(PINNED), none: [] };
  expect(JSON.parse(formatPinned(value))).toEqual(value);
});
