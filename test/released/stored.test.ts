import { expect, test } from 'vitest';
import { readPinned, versionsWith } from './replay/pinned.ts';
import { testFreshReplays, testReplays } from './replay/replay.ts';
import { ENGINE_SCRIPTS } from './replay/script-engine.ts';
import { SEASON_SCRIPTS } from './replay/script-season.ts';
import { STORED_SCRIPTS } from './replay/script-stored.ts';
import { listSurface, subjectOf } from './replay/surface.ts';

test('every command and route that a release had is still there', () => {
  const pinned = Object.keys({ ...STORED_SCRIPTS, ...SEASON_SCRIPTS, ...ENGINE_SCRIPTS }).flatMap((name) =>
    versionsWith(name).flatMap((version) => Object.keys(readPinned(version, name)).map(subjectOf)),
  );
  const present = listSurface();
  expect(pinned).not.toEqual([]);
  expect(pinned.filter((subject) => !present.includes(subject))).toEqual([]);
});

testReplays(STORED_SCRIPTS);
testFreshReplays(SEASON_SCRIPTS);
