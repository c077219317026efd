import { describe, expect, test } from 'vitest';
import { corrected } from './masks.ts';
import { breaches, readPinned, versionsWith } from './pinned.ts';
import { play, type Script } from './take.ts';

export function testReplays(scripts: Record<string, Script>) {
  describe.each(Object.entries(scripts))('%s', (name, script) => {
    test.each(versionsWith(name))('lose and change no field that version %s gave', async (version) => {
      const { steps } = await play(script, version);
      expect(breaches(corrected(version, readPinned(version, name)), steps)).toEqual([]);
    });
  });
}
