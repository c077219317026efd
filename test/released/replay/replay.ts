import { expect, test } from 'vitest';
import { corrected } from './masks.ts';
import { breaches, readPinned, versionsWith } from './pinned.ts';
import { play, type Script, type Take } from './take.ts';

const breachesOf = (version: string, name: string, { steps }: Take) =>
  breaches(corrected(version, readPinned(version, name)), steps).map((breach) => `${version}: ${breach}`);

/** Plays each script on the fixture of each version that recorded it. */
export function testReplays(scripts: Record<string, Script>) {
  for (const [name, script] of Object.entries(scripts))
    for (const version of versionsWith(name))
      test(`${name} lose and change no field that version ${version} gave`, async () => {
        expect(breachesOf(version, name, await play(script, version))).toEqual([]);
      });
}

/** These scripts use no fixture, so one pass is compared with every version's recording. */
export function testFreshReplays(scripts: Record<string, (take: Take) => Promise<void>>) {
  for (const [name, script] of Object.entries(scripts)) {
    const versions = versionsWith(name);
    if (versions.length === 0) continue;
    test(`${name} lose and change no field that version ${versions.join(' or ')} gave`, async () => {
      const take = await play(script, versions[0]);
      expect(versions.flatMap((version) => breachesOf(version, name, take))).toEqual([]);
    });
  }
}
