// The fixture is a final that protocol 1 froze and judged.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyChange } from '../../src-main/competition/changes/planned-change.ts';
import { hashValue } from '../../src-main/lib/hash.ts';
import { protocolOf } from '../../src-main/model/results/snapshot.ts';
import { rankSnapshot } from '../../src-main/scoring/ranking/rank.ts';
import { restore } from '../../src-main/store/backup/restore.ts';
import { planUndo } from '../../src-main/workflows/triage/journal/undo.ts';
import { openCompetition } from '../support/competitions/competitions.ts';
import { scratchFolder } from '../support/files/scratch.ts';
import { FIXTURES } from './replay/pinned.ts';

async function openFinal() {
  const folder = join(scratchFolder(), 'cup');
  await restore(join(FIXTURES, '1.0.0/backup.tar.gz'), folder);
  return openCompetition(folder);
}

test('a run leaves the final as it is, and says why', async () => {
  const competition = await openFinal();
  const before = await competition.snapshot();
  expect(await competition.runs.start()).toMatchObject({
    judged: 0,
    faults: [],
    note: expect.stringContaining('another protocol'),
  });
  await expect(competition.runs.start({ rerun: true, purpose: 'staged' })).rejects.toThrow('another protocol');
  expect(await competition.snapshot()).toEqual(before);
  expect([protocolOf(before), before.results.filter(({ stale }) => stale)]).toEqual([1, []]);
});

test('what the final left unjudged is not judged by another protocol', async () => {
  const competition = await openFinal();
  const { connection } = competition.store;
  connection.change(() => connection.run("DELETE FROM selections WHERE team = 'careful' AND case_id = 'duration'"));
  await expect(competition.runs.start()).rejects.toThrow('leaves 1 result unjudged');
});

test('a later calibration replaces none of the final, and one that disagrees is a caveat', async () => {
  const competition = await openFinal();
  const { calibrations } = competition.store;
  const before = await competition.snapshot();
  const { version } = before.cases.find(({ id }) => id === 'duration');
  calibrations.keep('later', { ...calibrations.official(version), passesAsItStands: true });
  calibrations.makeOfficial(version, 'later');
  const after = await competition.snapshot();
  expect({ ...after, caveats: before.caveats }).toEqual(before);
  expect(after.caveats).toContainEqual(expect.objectContaining({ code: 'differs-from-pinned', case: 'duration' }));
});

test('a result that the final judged with an unstable test set aside is not stale', async () => {
  const competition = await openFinal();
  const { calibrations, connection } = competition.store;
  const { hash } = (await competition.roster()).cases.find(({ id }) => id === 'duration');
  const [key, calibration] = [calibrations.officialKey(hash), calibrations.official(hash)];
  const environmentWith = (setAside) => hashValue([key, setAside, calibration.expected, false, 4]);
  expect(competition.store.attempts.selectedFor('careful', 'duration').environment).toBe(environmentWith([]));
  calibrations.keep(key, { ...calibration, setAside: [{ suite: 'public', id: 'coin', why: 'unstable' }] });
  const sql = "UPDATE attempts SET environment = ? WHERE team = 'careful' AND case_id = 'duration'";
  connection.change(() => connection.run(sql, environmentWith([['public', 'coin']])));
  const results = (await competition.snapshot()).results.filter((result) => result.case === 'duration');
  // The other teams faced that test.
  expect(results.filter(({ stale }) => !stale).map(({ team }) => team)).toEqual(['careful']);
});

test('a result that an undone amendment left behind does not pass for one of the final', async () => {
  const competition = await openFinal();
  const { id, ...attempt } = competition.store.attempts.selectedFor('careful', 'duration');
  competition.store.attempts.add(attempt, { counts: true });
  const { results } = await competition.snapshot();
  expect(results.filter(({ stale }) => stale)).toMatchObject([{ team: 'careful', case: 'duration' }]);
});

test('without the freeze, every result is due to be judged again', async () => {
  const competition = await openFinal();
  const freeze = competition.store.journal.all().find(({ decision }) => decision.kind === 'freeze');
  applyChange(competition, await planUndo(competition, [freeze.id]), { who: 'organizer', why: 'Not yet.' });
  const snapshot = await competition.snapshot();
  expect(new Set(snapshot.results.map(({ stale }) => stale))).toEqual(new Set([true]));
  for (const { caveats } of rankSnapshot(snapshot).tracks)
    expect(caveats.map(({ code }) => code)).toEqual(expect.arrayContaining(['stale', 'older-protocol']));
});
