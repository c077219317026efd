import { expect, test } from 'vitest';
import { computeKeys } from './keys.ts';
import { breaches, readPinned, versionsWith } from '../replay/pinned.ts';
import { holdNumbers } from './source.ts';

test.each(versionsWith('keys'))('what version %s cached is found under the same keys', async (version) => {
  const pinned = readPinned(version, 'keys');
  holdNumbers(pinned.numbers);
  expect(breaches(pinned, await computeKeys())).toEqual([]);
});
