// Pins this release's answers and keys beside the backup that record.ts made. It needs the rig's engine:
// npm run build && npx vitest run --config test/released/vitest.config.ts
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { computeKeys, settingsWithoutVariation } from './cache-keys/keys.ts';
import { breaches, FIXTURES, formatPinned, markHashes, readPinned } from './replay/pinned.ts';
import { ENGINE_SCRIPTS } from './replay/script-engine.ts';
import { SEASON_SCRIPTS } from './replay/script-season.ts';
import { STORED_SCRIPTS } from './replay/script-stored.ts';
import { source } from './cache-keys/source.ts';
import { listSurface, subjectOf } from './replay/surface.ts';
import { play } from './replay/take.ts';

const { VERSION } = source;
const SCRIPTS = { ...STORED_SCRIPTS, ...SEASON_SCRIPTS, ...ENGINE_SCRIPTS };

/** A file that was released is never written again. */
async function record(name: string, make: () => Promise<unknown>) {
  const file = join(FIXTURES, VERSION, `${name}.json`);
  if (!existsSync(file)) writeFileSync(file, formatPinned(await make()));
}

test('keys', () =>
  record('keys', () => {
    expect(settingsWithoutVariation()).toEqual([]);
    return computeKeys();
  }));

// Two passes show which hashes vary, and that nothing else does.
test.each(Object.entries(SCRIPTS))('%s', (name, script) =>
  record(name, async () => {
    const first = await play(script, VERSION);
    expect(first.surprises).toEqual([]);
    const second = await play(script, VERSION);
    const pinned = markHashes(first.steps, second.steps);
    expect(breaches(pinned, second.steps)).toEqual([]);
    return pinned;
  }),
);

test('the scripts call every command that has --json, and every route', () => {
  const called = Object.keys(SCRIPTS).flatMap((name) => Object.keys(readPinned(VERSION, name)).map(subjectOf));
  expect(listSurface().filter((subject) => !called.includes(subject))).toEqual([]);
});
