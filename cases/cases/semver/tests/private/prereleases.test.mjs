import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compareVersions } from '../../semver.mjs';

test('the major version decides first', () => {
  assert.equal(compareVersions('10.0.0', '9.99.99'), 1);
});

test('alpha comes before beta', () => {
  assert.equal(compareVersions('1.0.0-alpha', '1.0.0-beta'), -1);
});

test('numbers in a prerelease are numbers', () => {
  assert.equal(compareVersions('1.0.0-beta.11', '1.0.0-beta.2'), 1);
});

test('a longer prerelease is newer', () => {
  assert.equal(compareVersions('1.0.0-alpha.1', '1.0.0-alpha'), 1);
});
