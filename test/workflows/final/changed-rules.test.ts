import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rankSnapshot } from '../../../src-main/scoring/ranking/rank.ts';
import { addVersion, selectVersion } from '../../../src-main/workflows/entries/intake.ts';
import { amend, freeze } from '../../../src-main/workflows/final/freeze.ts';
import { competitionOf, DOUBLE, rulesFile, teamFiles } from '../../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';

const host = { runner: 'host', who: 'organizer' };
const [RIGHT, WRONG] = ['echo $((n + n))', 'echo 0'].map(DOUBLE.fix);
const NAMED = { 'entry.yaml': 'tracks: [repair]\n' };
const RENAMED = { ...rulesFile({}, { id: 'fix' }), ...DOUBLE.files('double', { track: 'fix' }) };

function add(competition, team: string, diff: string, day: number, more = {}) {
  const path = scratchFolder({ 'patches/double/1.diff': diff, ...more });
  return addVersion(competition, { team, path, received: `2020-01-0${day}T00:00:00Z` });
}

async function displacedAfter(competition, files = {}) {
  writeFiles(competition.folder, files);
  await competition.refresh();
  const { caveats } = rankSnapshot(await competition.snapshot()).tracks[0];
  return caveats.flatMap(({ code, team }) => (code === 'displaced-entry' ? team : []));
}

function dropAsReceived({ folder }, version: string) {
  const file = join(folder, 'submissions', version, 'receipt.json');
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), asReceived: undefined }));
}

test('a renamed track puts the teams that named it in doubt, until each is settled', async () => {
  const competition = competitionOf({
    ...DOUBLE.files(),
    ...teamFiles('double', { folder: RIGHT }),
    'entries/folder/entry.yaml': NAMED['entry.yaml'],
  });
  const older = await add(competition, 'falls', WRONG, 1);
  await add(competition, 'falls', RIGHT, 2, NAMED);
  await add(competition, 'gone', RIGHT, 2, NAMED);
  await add(competition, 'typo', RIGHT, 1);
  await add(competition, 'typo', WRONG, 2, { 'entry.yaml': 'tracks: [repiar]\n' });
  dropAsReceived(competition, 'gone/1');
  expect(await displacedAfter(competition)).toEqual([]);
  expect((await displacedAfter(competition, RENAMED)).sort()).toEqual(['falls', 'folder', 'gone']);
  await expect(freeze(competition, host)).rejects.toThrow('falls, gone, folder is in doubt');

  await selectVersion(competition, { team: 'falls', version: older.version, who: 'organizer' });
  await add(competition, 'gone', RIGHT, 3);
  expect(await displacedAfter(competition, { 'entries/folder/entry.yaml': 'tracks: [fix]\n' })).toEqual([]);
  expect((await freeze(competition, host)).pins.roster.entries).toHaveLength(4);
});

test('a deadline that moves earlier puts in doubt only the versions that were on time', async () => {
  const until = (day: number) => rulesFile({}, {}, { cadence: { deadline: `2020-01-0${day}T12:00:00Z` } });
  const competition = competitionOf({ ...DOUBLE.files(), ...until(3) });
  for (const [team, day] of Object.entries({ falls: 3, late: 4, old: 3 })) {
    await add(competition, team, WRONG, 1);
    await add(competition, team, RIGHT, day);
  }
  dropAsReceived(competition, 'old/2');
  await competition.runs.start(host);
  expect(await displacedAfter(competition)).toEqual([]);
  expect((await displacedAfter(competition, until(2))).sort()).toEqual(['falls', 'old']);
});

test('a team whose only track is removed does not vanish unseen', async () => {
  const competition = competitionOf({ ...DOUBLE.files(), ...teamFiles('double', { folder: RIGHT }) });
  await add(competition, 'sent', RIGHT, 1);
  await competition.runs.start(host);
  rmSync(join(competition.folder, 'cases/double'), { recursive: true });
  expect(await displacedAfter(competition, rulesFile({}, { id: 'other' }))).toEqual(['folder', 'sent']);
  competition.decide([{ kind: 'disqualify', team: 'sent' }], { who: 'organizer', why: 'Its track is gone.' });
  expect(await displacedAfter(competition)).toEqual(['folder']);
});

test('an amendment that renames a track keeps its teams, and one that removes it names them', async () => {
  const competition = competitionOf({ ...DOUBLE.files(), ...teamFiles('double', { a: RIGHT }) });
  await add(competition, 'b', RIGHT, 1, NAMED);
  await freeze(competition, host);
  expect(await displacedAfter(competition, RENAMED)).toEqual([]);
  await amend(competition, { ...host, reason: 'A better name', rules: true });
  await competition.runs.start(host);
  expect(rankSnapshot(await competition.snapshot()).tracks[1]).toMatchObject({
    id: 'fix',
    rows: [{ score: 4 }, { score: 4 }],
  });
  rmSync(join(competition.folder, 'cases/double'), { recursive: true });
  writeFiles(competition.folder, rulesFile({}, { id: 'other' }));
  const { changes } = await amend(competition, { ...host, reason: 'Called off', rules: true });
  expect(changes.filter(({ kind }) => kind === 'entry').map(({ id }) => id)).toEqual(['a', 'b']);
});
