import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compareVersions } from '../../semver.mjs';

test('equal versions', () => {
  assert.equal(compareVersions('1.2.3', '1.2.3'), 0);
});

test('ten comes after nine', () => {
  assert.equal(compareVersions('1.10.0', '1.9.0'), 1);
});

test('a prerelease comes before its release', () => {
  assert.equal(compareVersions('2.0.0-rc.1', '2.0.0'), -1);
});
