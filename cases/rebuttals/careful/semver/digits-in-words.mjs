import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compareVersions } from '../../semver.mjs';

test('rc10 comes before rc9', () => {
  assert.equal(compareVersions('1.0.0-rc10', '1.0.0-rc9'), -1);
});
