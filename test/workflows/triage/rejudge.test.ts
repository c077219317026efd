import { previewChange } from '../../../src-main/competition/changes/preview.ts';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyChange } from '../../../src-main/competition/changes/planned-change.ts';
import { teamViewOf } from '../../../src-main/workflows/triage/blind.ts';
import { viewJournal } from '../../../src-main/workflows/triage/journal/journal-rows.ts';
import { planUndo } from '../../../src-main/workflows/triage/journal/undo.ts';
import { planRejudge, stagedResults } from '../../../src-main/workflows/triage/rejudge.ts';
import { rerunResults } from '../../../src-main/workflows/triage/rerun.ts';
import { competitionOf } from '../../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';
import { buildCup, findings, HOST, judged, recipe, SIGNED, standings } from './support.ts';

/** Team `a` passes until it is rerun. */
async function withFlakyTeam() {
  const luck = join(scratchFolder({ luck: '' }), 'luck');
  const competition = await judged(buildCup({ a: [`test -e '${luck}'`], b: ['true'] }));
  rmSync(luck);
  return competition;
}

const settle = async (competition, ruling) =>
  applyChange(competition, await planRejudge(competition, ruling), SIGNED)[0];
const undo = async (competition, entry) => applyChange(competition, await planUndo(competition, [entry.id]), SIGNED)[0];

async function lastRow(competition, blind = false) {
  const snapshot = await competition.snapshot();
  const { what, details } = viewJournal(snapshot.journal, teamViewOf(snapshot, blind)).rows.at(-1);
  return [what, ...details];
}

test('reruns count only once applied, and applying is undone and redone', async () => {
  const competition = await withFlakyTeam();
  await rerunResults(competition, { ...HOST, times: 2 });
  const staged = await stagedResults(competition);
  expect(staged.map(({ old, runs, changed }) => [changed, old.outcome, ...runs.map((run) => run.outcome)])).toEqual([
    [true, 'success', 'build-failure', 'build-failure'],
    [false, 'success', 'success', 'success'],
  ]);
  const { tracks } = await previewChange(competition, await planRejudge(competition, 'apply'));
  expect(tracks[0].teams).toMatchObject([{ team: 'a', before: { rank: 1 }, after: { rank: 2 } }]);
  const [old, applied] = [
    ['1 a 1', '1 b 1'],
    ['1 b 1', '2 a 0'],
  ];
  const ranks = async () => (await standings(competition)).slice(1);
  expect(await ranks()).toEqual(old);

  const entry = await settle(competition, 'apply');
  expect([await ranks(), await stagedResults(competition)]).toEqual([applied, []]);
  const undoing = await undo(competition, entry);
  expect([await ranks(), await stagedResults(competition)]).toEqual([old, staged]);
  await undo(competition, undoing);
  expect(await ranks()).toEqual(applied);

  await competition.runs.start({ ...HOST, rerun: true, teams: ['a'] });
  await expect(undo(competition, entry)).rejects.toThrow('a on c1 has been judged again');
});

test('discarding a rerun does not bury that the verdict changed', async () => {
  const competition = await withFlakyTeam();
  await rerunResults(competition, { ...HOST, teams: ['a'], times: 1 });
  await settle(competition, 'discard');
  expect(await standings(competition)).toEqual(['provisional', '1 a 1', '1 b 1']);
  expect(await lastRow(competition)).toEqual([
    'Discarded 1 staged rerun',
    'a on c1: success stays, though the rerun gave build-failure',
  ]);
  expect(await findings(competition)).toMatchObject([{ rule: 'verdict-changed', teams: ['a'], stake: 'rank' }]);
});

test('a rerun of a patch that has since been replaced cannot be applied', async () => {
  const competition = await judged(buildCup({ a: ['true'] }));
  await rerunResults(competition, { ...HOST, times: 1 });
  writeFiles(competition.folder, { 'entries/a/patches/c1/1.diff': recipe('exit 3') });
  await competition.refresh();
  await expect(planRejudge(competition, 'apply')).rejects.toThrow('No rerun is staged');
});

test('cancelled reruns count as neither judged nor applied, and the journal gives each old and new verdict', async () => {
  const competition = await withFlakyTeam();
  let progress;
  await rerunResults(competition, {
    ...HOST,
    times: 1,
    onStarted: () => competition.runs.cancel({ teams: ['b'] }),
    onSettled: () => (progress = competition.runs.progress()),
  });
  expect(progress).toMatchObject({ total: 1, done: 1, cancelled: 1, tracks: [{ total: 1, done: 1 }] });
  await settle(competition, 'apply');
  expect(await lastRow(competition)).toEqual([
    'Applied 1 staged rerun',
    'a on c1: success became build-failure',
    'b on c1: success stays, since the rerun was interrupted',
  ]);
  expect((await lastRow(competition, true))[1]).toMatch(/^Entrant \d on c1/);
});

test('`run --rerun` is not journalled as a staged rerun', async () => {
  const competition = await withFlakyTeam();
  await competition.runs.start({ ...HOST, rerun: true });
  expect(await lastRow(competition)).toEqual([
    'Replaced a verdict by running again',
    'a on c1: success became build-failure',
  ]);
});

test('in one selection, a verdict is staged and a cancelled result counts at once', async () => {
  const competition = competitionOf(buildCup({ a: ['true'], b: ['true'] }));
  await competition.runs.start({ ...HOST, onStarted: () => competition.runs.cancel({ teams: ['b'] }) });
  await rerunResults(competition, { ...HOST, pairs: ['a', 'b'].map((team) => ({ team, case: 'c1' })), times: 1 });
  expect(await stagedResults(competition)).toMatchObject([{ team: 'a' }]);
  expect(await standings(competition)).toEqual(['final', '1 a 1', '1 b 1']);
});

test('an applied rerun outlasts changes to the case, and a discarded one leaves no trace in the cache', async () => {
  const luck = join(scratchFolder(), 'luck');
  const competition = await judged(buildCup({ a: [`test -e '${luck}'`], b: [`test -f '${luck}'`] }));
  writeFiles('/', { [luck]: '' });
  for (const [team, ruling] of [
    ['a', 'apply'],
    ['b', 'discard'],
  ]) {
    await rerunResults(competition, { ...HOST, teams: [team], times: 1 });
    await settle(competition, ruling);
  }
  for (const file of ['notes.txt', 'tests/private/new.sh', 'more-notes.txt']) {
    writeFiles(competition.folder, { [`cases/c1/${file}`]: 'true\n' });
    expect(await competition.runs.start(HOST)).toMatchObject({ judged: 2 });
    expect(await standings(competition)).toEqual(['final', '1 a 1', '2 b 0']);
  }
});
